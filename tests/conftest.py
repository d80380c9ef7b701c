import itertools
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from kibitz_games import klondike
from kibitz_games.shared import expert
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


@pytest.fixture
async def club(sqlite_url, tmp_path_factory):
    """Migrating is most of what a server's start costs, so each copies one empty database."""
    empty = tmp_path_factory.getbasetemp() / "empty.db"
    if not empty.exists():
        async with LocalClub(f"sqlite:///{empty}"):
            pass
    shutil.copy(empty, sqlite_url.removeprefix("sqlite:///"))
    async with LocalClub(sqlite_url) as running:
        yield running


@pytest.fixture
async def any_club(any_database_url):
    """A club on each kind of database in turn."""
    async with LocalClub(any_database_url) as running:
        yield running


@pytest.fixture
def solver_clock(monkeypatch):
    """The solvers' CPU time, which goes on by a second each time that it is read."""
    seconds = itertools.count()
    for module in (expert, klondike):
        monkeypatch.setattr(module, "process_time", seconds.__next__)
    return seconds
