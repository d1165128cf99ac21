# Fricelle in one container, with SQLite: `docker compose -f deploy/single.yml up`.
# docs/running.md says how to let friends in.
name: fricelle

services:
  fricelle:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    ports:
      - "${FRICELLE_HOST:-127.0.0.1}:${FRICELLE_PORT:-8000}:8000"
    environment:
      FRICELLE_PUBLIC_URL: ${FRICELLE_PUBLIC_URL:-}
      FRICELLE_TRUSTED_PROXIES: ${FRICELLE_TRUSTED_PROXIES:-}
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
