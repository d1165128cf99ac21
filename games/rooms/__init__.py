"""What can be done with a race or its room: find, create, join, host, start and rematch."""
