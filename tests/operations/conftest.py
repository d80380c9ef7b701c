import pytest
from structlog.testing import capture_logs

from tests.support.club import LocalClub


@pytest.fixture(autouse=True)
def no_tracebacks(caplog):
    """A server in the test's process may refuse anything, but not by way of an exception."""
    with capture_logs() as lines:
        yield
    assert not [line for line in lines if line.get("exc_info")]
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def limited(sqlite_url):
    """Makes a club with its rate limits on. Keywords are settings."""
    return lambda **settings: LocalClub(sqlite_url, rate_limits=True, **settings)
