import pytest

from kibitz_server.store import open_database


@pytest.fixture
async def database(any_database_url):
    opened = await open_database(any_database_url)
    yield opened
    await opened.close()
