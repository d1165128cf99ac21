"""The solver's process, which nothing waits for: the site serves while it first compiles."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from server import environment
from server.launcher.child import python_child
from server.launcher.supervision import kept_alive


@contextmanager
def solver_unless_off(inherited_fds: Sequence[int] = ()) -> Iterator[None]:
    if not environment.read().solver:
        yield
        return
    solver = python_child("solver", "django", "solver", inherited_fds=inherited_fds)
    with solver, kept_alive(solver):
        yield
