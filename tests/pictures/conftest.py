import pytest

from tests.visitors import forget_rates


@pytest.fixture(autouse=True)
def _fresh(db):
    forget_rates()
