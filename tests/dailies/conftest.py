import pytest

from tests.support.days import Days


@pytest.fixture
def days(club):
    return Days(club)


@pytest.fixture
def any_days(any_club):
    return Days(any_club)
