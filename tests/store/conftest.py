import pytest

from kibitz_server.store import open_database
from tests.support.databases import with_tables


@pytest.fixture
async def database(any_database_url):
    opened = await open_database(with_tables(any_database_url))
    yield opened
    await opened.close()
