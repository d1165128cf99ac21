"""Hints and reviews. A web process asks for them, and the solver's process works them out."""
