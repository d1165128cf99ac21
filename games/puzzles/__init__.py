"""Puzzles: the positions in which a player's own games were lost."""
