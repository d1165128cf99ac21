"""Expecting the engine to refuse."""

from contextlib import contextmanager

import pytest

from games.problems import ProblemError


@contextmanager
def refused(code):
    with pytest.raises(ProblemError) as caught:
        yield
    assert caught.value.problem == code
