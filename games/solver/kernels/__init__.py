"""The search itself, in the subset of Python that numba compiles."""
