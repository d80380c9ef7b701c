import pytest

from kibitz_client import connect
from tests.commands.user import User
from tests.support.forks import ForkedServer


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("server")) as process:
        yield process


@pytest.fixture
async def ada(tmp_path, server):
    user = User(tmp_path / "ada", server.url)
    yield user
    await user.leave()


@pytest.fixture
async def bo(server):
    """Another player, on the client library."""
    async with connect(server.url, name="Bo") as client:
        yield client
