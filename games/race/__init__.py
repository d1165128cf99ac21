"""Races, rooms and games as immutable values, and the changes to them. Nothing here does I/O."""
