"""Where deals come from: the pool of proven ones, the daily's seal and the solver's queue."""
