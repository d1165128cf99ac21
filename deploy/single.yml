# Fricelle in one container, with SQLite: `docker compose -f deploy/single.yml up`.
# docs/running.md says how to let friends in.
name: fricelle

# Compose looks for .env beside the file that it is given. An included file is read as if it
# were in `project_directory`, so this finds the .env at the top of the clone.
include:
  - path: single-service.yml
    project_directory: ..
