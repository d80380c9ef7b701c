import asyncio
import itertools
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, settings

from kibitz_games import klondike
from kibitz_games.shared import expert
from kibitz_server.store import open_database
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

# A shell starts a background job with SIGINT ignored, and the programs that the tests start would
# inherit that. A handler isn't inherited, so they get Ctrl-C as they would at a terminal.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, lambda *_: None)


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


def migrated(url):
    async def migrate():
        await (await open_database(url)).close()

    with ThreadPoolExecutor(1) as thread:  # The test that asks first may have a loop running.
        thread.submit(asyncio.run, migrate()).result()
    return url


@pytest.fixture(scope="session")
def empty_sqlite(tmp_path_factory):
    """Migrating is most of what a server's start costs, so each club copies an empty database."""
    return migrated(f"sqlite:///{tmp_path_factory.mktemp('empty')}/kibitz.db").removeprefix(
        "sqlite:///"
    )


@pytest.fixture(scope="session")
def empty_postgres(postgres):
    return urlsplit(migrated(postgres.new_database())).path.lstrip("/")


@pytest.fixture
def ready_sqlite_url(sqlite_url, empty_sqlite):
    shutil.copy(empty_sqlite, sqlite_url.removeprefix("sqlite:///"))
    return sqlite_url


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
