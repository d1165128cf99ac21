import pytest

from tests.support.bots import prove_deal_one
from tests.support.engine import guests


@pytest.fixture
def ann(storage):
    """A guest, on a site where deal 1 is proven."""
    prove_deal_one()
    return guests("Ann")[0]
