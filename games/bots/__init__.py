"""Opponents at any hour. They follow the solver's line at a person's pace."""
