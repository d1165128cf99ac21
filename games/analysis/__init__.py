"""Hints and reviews: asked for in a web process, and worked out in the solver's own."""
