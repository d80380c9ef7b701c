import gc
import itertools
import signal
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, settings

from kibitz_games import klondike
from kibitz_games.shared import expert
from kibitz_server.collector import YOUNG_OBJECTS
from tests.support.club import LocalClub
from tests.support.databases import migrated, with_tables
from tests.support.services import Postgres

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell starts a background job with SIGINT ignored, and the programs that the tests start would
# inherit that. A handler isn't inherited, so they get Ctrl-C as they would at a terminal.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, lambda *_: None)


def pytest_collection_finish():
    """Spare the collector the modules and the tests, as a server spares it what it starts with."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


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


@pytest.fixture(scope="session")
def empty_postgres(postgres):
    return urlsplit(migrated(postgres.new_database())).path.lstrip("/")


@pytest.fixture
def ready_sqlite_url(sqlite_url):
    return with_tables(sqlite_url)


@pytest.fixture
async def club(ready_sqlite_url):
    async with LocalClub(ready_sqlite_url) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"])
def any_ready_url(request):
    """A database of each kind in turn, which has its tables and nothing else."""
    get = request.getfixturevalue
    if request.param == "sqlite":
        return get("ready_sqlite_url")
    return get("postgres").new_database(f"TEMPLATE {get('empty_postgres')}")


@pytest.fixture
async def any_club(any_ready_url):
    """A club on each kind of database in turn."""
    async with LocalClub(any_ready_url) as running:
        yield running


@pytest.fixture
def solver_clock(monkeypatch):
    """The solvers' CPU time, which goes on by a second each time that it is read."""
    seconds = itertools.count()
    for module in (expert, klondike):
        monkeypatch.setattr(module, "process_time", seconds.__next__)
    return seconds
