"""Racing against recorded games."""
