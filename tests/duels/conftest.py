import pytest

from tests.support.duels import Duels


@pytest.fixture
def duels(club):
    return Duels(club)


@pytest.fixture
def any_duels(any_club):
    return Duels(any_club)
