"""The solver. Pure: it knows only games.freecell. Of its modules, `solver` brings in numba."""
