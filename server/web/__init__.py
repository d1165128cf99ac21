"""Daphne, with what it lacks for the open internet: limits, back-pressure and a gentle stop."""
