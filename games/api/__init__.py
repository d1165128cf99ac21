"""The HTTP API for players, deals, races and games. docs/api.md describes it."""
