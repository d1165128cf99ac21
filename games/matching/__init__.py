"""Quick match: a queue in Redis that turns whoever is waiting into races."""
