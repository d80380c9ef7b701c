import pytest

from tests.cluster.service import Service
from tests.support.cases import ALL_WINS
from tests.support.club import Visitors

DEALS = [case for case in ALL_WINS if case["variant"] == "klondike"][:6]


@pytest.fixture(scope="package")
def processes(tmp_path_factory, postgres, empty_postgres):
    with Service(tmp_path_factory.mktemp("service"), postgres, DEALS, empty_postgres) as running:
        yield running


@pytest.fixture
async def service(processes):
    """Two healthy servers. Whatever a test does to them, neither may log a traceback."""
    processes.mend()
    await processes.joined()
    starts = {server.log: server.log.stat().st_size for server in processes.servers}
    yield processes
    for log, start in starts.items():
        assert "Traceback" not in (said := log.read_bytes()[start:].decode()), said


@pytest.fixture
async def east(service):
    async with Visitors(service.urls[0]) as visitors:
        yield visitors


@pytest.fixture
async def west(service):
    async with Visitors(service.urls[1]) as visitors:
        yield visitors
