"""Ended games and races in SQL."""
