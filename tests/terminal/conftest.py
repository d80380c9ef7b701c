import pytest

from kibitz_client import connect
from tests.support.forks import ForkedServer


@pytest.fixture(autouse=True)
def colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("server")) as process:
        yield process


@pytest.fixture
async def ada(server):
    async with connect(server.url, name="Ada") as client:
        yield client


@pytest.fixture
async def bo(server):
    """His name is broken markup to both Rich and Textual."""
    async with connect(server.url, name="[/b][red]Bo") as client:
        yield client
