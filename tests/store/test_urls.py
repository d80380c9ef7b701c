"""The addresses of databases and of Redis, and their passwords."""

import asyncio
import contextlib
import subprocess
from urllib.parse import quote

import pytest
from sqlalchemy import text
from structlog.testing import capture_logs

from kibitz_server.fanout.broker import Broker
from kibitz_server.store import Unusable, locate, open_database
from tests.support.club import LocalClub
from tests.support.process import BIN, ServerProcess, free_port, until
from tests.support.services import Redis

PASSWORD = "sesame@:/?#%41+& é$sesame"
ESCAPED = quote(PASSWORD, safe="")


@pytest.fixture(scope="session")
def ada(postgres):
    postgres.sql(f"CREATE ROLE ada LOGIN PASSWORD '{PASSWORD}'")


@pytest.fixture
def address(postgres, ada):
    """Where a database of the user `ada` is, without the scheme and the user."""
    return postgres.new_database("OWNER ada").partition("@")[2].partition("?")[0]


async def uses_tls(url):
    database = await open_database(url)
    try:
        assert "sesame" not in database.name
        query = text("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
        return await database.read(lambda connection: connection.scalar(query))
    finally:
        await database.close()


@pytest.mark.parametrize(
    ("form", "tls"),
    [
        ("postgres://ada:{password}@{address}", True),
        (" postgresql://ada:{password}@{address}?sslmode=disable\n", False),
        ("postgresql://ada:{password}@{address}?sslmode=require&application_name=kibitz", True),
        ("postgres://ada:{password}@{address}?sslmode=verify-full&sslrootcert={root}", True),
        ("postgres://{address}?user=ada&password={password}", True),
        ("postgres://kibitz@/{name}?host={folder}&port={port}", False),
    ],
)
async def test_forms_of_a_postgres_url(postgres, address, form, tls):
    parts = {"root": postgres.certificate, "folder": postgres.folder, "port": postgres.port}
    url = form.format(password=ESCAPED, address=address, name=address.partition("/")[2], **parts)
    assert await uses_tls(url) is tls


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("postgres://ada:sesame@{address}", "password authentication failed"),
        ("postgres://ada:{password}@{address}_not", "does not exist"),
        ("postgres://ada:{password}@{address}?sslmode=maybe", "sslmode"),
        ("postgres://ada:{password}@{address}?colour=red", "colour"),
        ("postgres://ada:{password}@{address}?sslmode=verify-full", "certificate"),
        ("postgres://ada:{password}@127.0.0.1:{closed}/kibitz", "127.0.0.1"),
        ("postgres://ada:open@sesame@{address}", "%40"),
        ("postgres://ada:sesame/kibitz", "A database URL is"),
        ("mysql://ada:sesame@{address}", "A database URL is"),
        ("sesame", "A database URL is"),
        ("sqlite://", "names no file"),
    ],
)
async def test_a_bad_url_gets_one_line_without_its_password(address, form, cause):
    with pytest.raises(Unusable, match=cause) as refusal:
        await open_database(form.format(password=ESCAPED, address=address, closed=free_port()))
    assert "sesame" not in str(refusal.value) and "\n" not in str(refusal.value)


def test_a_sqlite_path_may_be_relative_or_absolute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    urls = "sqlite:///my club.db", f"sqlite:///{tmp_path}/my club.db"
    assert {locate(url).path for url in urls} == {tmp_path / "my club.db"}


def test_a_second_server_on_one_sqlite_file_is_refused(tmp_path):
    with ServerProcess(tmp_path) as first:
        (tmp_path / "alias.db").symlink_to("kibitz.db")
        env = ServerProcess(tmp_path, DATABASE_URL=f"sqlite:///{tmp_path}/alias.db").env
        second = subprocess.run([BIN / "kibitz-server"], env=env, capture_output=True, timeout=60)
        (said,) = second.stderr.decode().splitlines()
        assert second.returncode == 1 and "Several servers need PostgreSQL" in said
        assert first.process.poll() is None


async def test_passwords_stay_out_of_the_log_through_outages(postgres, address, tmp_path):
    with Redis("--requirepass", PASSWORD, tls=tmp_path) as redis:
        variables = {
            "DATABASE_URL": f"postgres://ada:{ESCAPED}@{address}?sslmode=require",
            "REDIS_URL": redis.url.replace("//", f"//:{ESCAPED}@"),
            "KIBITZ_REDIS_VERIFY": "off",
            "KIBITZ_LOG_LEVEL": "debug",
        }
        with ServerProcess(tmp_path, **variables) as server:
            log = server.log.read_text
            await until(lambda: "redis connected" in log())
            redis.stop()
            postgres.stop()
            try:
                await until(lambda: "no redis" in log() and "database failing" in log())
            finally:
                postgres.start()
            await until(lambda: "database recovered" in log())
            assert server.stop() == 0
    assert "sesame" not in log() and "Traceback" not in log()


async def first_word(url, verify=True):
    """What a broker first logs."""
    with capture_logs() as logs:
        running = asyncio.create_task(Broker(url, verify).run())
        await until(lambda: logs)
        running.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await running
    return str(logs[0])


async def test_a_self_signed_certificate_needs_saying_so(tmp_path):
    with Redis(tls=tmp_path) as redis:
        assert "KIBITZ_REDIS_VERIFY=off" in await first_word(redis.url)
        assert "redis connected" in await first_word(redis.url, verify=False)
        trusted = f"{redis.url}?ssl_ca_certs={redis.certificate}"
        assert "redis connected" in await first_word(trusted)


@pytest.mark.parametrize(
    "arguments", [("--requirepass", "other"), ("--rename-command", "AUTH", "")]
)
async def test_a_password_that_redis_refuses_or_quotes_isnt_logged(arguments):
    with Redis(*arguments) as redis:
        said = await first_word(redis.url.replace("//", "//:sesame@"))
    assert "no redis" in said and "sesame" not in said


@pytest.mark.parametrize(
    "url",
    [
        "127.0.0.1:1",
        "redis://:sesame/x@127.0.0.1:1",
        "redis://:1/sesame@127.0.0.1:1",
        "redis://:1?sesame@127.0.0.1:1",
        "redis://:sesame@127.0.0.1:1?colour=red",
        "rediss://:sesame@127.0.0.1:1?ssl_cert_reqs=maybe",
    ],
)
async def test_a_bad_redis_url_stops_the_start(address, url):
    with pytest.raises(Unusable, match="A Redis URL is") as refusal:
        await LocalClub(f"postgres://kibitz@{address}", redis_url=url).start()
    assert "sesame" not in str(refusal.value)


async def test_redis_beside_sqlite_is_refused(sqlite_url):
    with pytest.raises(Unusable, match="DATABASE_URL is SQLite"):
        await LocalClub(sqlite_url, redis_url="redis://127.0.0.1:1").start()
