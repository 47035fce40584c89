from contextlib import ExitStack

import pytest

from tests.outages.household import Household


@pytest.fixture
def household(tmp_path):
    with ExitStack() as stack:
        yield Household(tmp_path, stack)
