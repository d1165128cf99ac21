"""Deals that the solver has won: the pool that random games draw on, and each one's proof."""
