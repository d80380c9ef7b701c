import pytest
from hypothesis import HealthCheck, settings

from tests.support.club import LocalClub
from tests.support.services import Postgres

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/kibitz.db"


@pytest.fixture(params=["sqlite", "postgres"])
def any_database_url(request, sqlite_url):
    """An empty database of each kind in turn."""
    if request.param == "sqlite":
        return sqlite_url
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def club(sqlite_url):
    async with LocalClub(sqlite_url) as running:
        yield running


@pytest.fixture
async def any_club(any_database_url):
    """A club on each kind of database in turn."""
    async with LocalClub(any_database_url) as running:
        yield running
