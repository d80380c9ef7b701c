"""A start that can't work ends in one line, and changes nothing."""

import contextlib
import socket
import sqlite3
import subprocess

import pytest

from tests.operations.tools import command
from tests.support.process import BIN, clean_environment


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def refusal(folder, *arguments, **variables):
    """The one line with which a real server refuses to start in `folder`."""
    before = files(folder)
    done = subprocess.run(
        [BIN / "kibitz-server", *map(str, arguments)],
        cwd=folder,
        env=clean_environment() | {"PORT": "0"} | variables,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert files(folder) == before
    (line,) = done.stderr.splitlines()
    return line


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as file, file:
        file.execute(statement)


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("PORT", "http", "integer"),
        ("PORT", "65536", "65535"),
        ("KIBITZ_BOTS", "-1", "0"),
        ("KIBITZ_MAX_GAMES", "1\n2", "integer"),
        ("KIBITZ_PING_MS", "25001", "25000"),
        ("KIBITZ_RATE_LIMITS", "maybe", "on or off"),
        ("KIBITZ_LOG_LEVEL", "loud", "'debug'"),
        ("KIBITZ_TIME_ZONE", "Europe", "Europe/London"),
        ("KIBITZ_TIME_ZONE", "../UTC", "Europe/London"),
    ],
)
def test_a_bad_setting_is_named(variable, value, cause):
    done = command(**{variable: value})
    (line,) = done.output.splitlines()
    assert done.exit_code == 1
    assert variable in line
    assert cause in line


def test_a_flag_beats_a_variable_before_or_after_the_command(tmp_path):
    for name in ("before", "after"):
        flag = ("--database-url", f"sqlite:///{tmp_path}/{name}.db")
        words = (*flag, "migrate") if name == "before" else ("migrate", *flag)
        done = command(*words, DATABASE_URL=f"sqlite:///{tmp_path}/variable.db")
        assert f"{name}.db is up to date" in done.output
    assert sorted(files(tmp_path)) == ["after.db", "before.db"]


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: address already in use" in refusal(tmp_path, "--port", port)


def test_redis_without_postgresql(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as redis:
        url = f"redis://127.0.0.1:{redis.getsockname()[1]}"
        assert "PostgreSQL" in refusal(tmp_path, REDIS_URL=url)


def spoil(path, fault):
    assert command("migrate", DATABASE_URL=f"sqlite:///{path}").exit_code == 0
    whole = path.read_bytes()
    match fault:
        case "text":
            path.write_text("My shopping list.\n" * 50)
        case "cut short":
            path.write_bytes(whole[: len(whole) // 2])
        case "overwritten":
            path.write_bytes(whole[:-8192] + b"\xaa" * 8192)
        case "newer":
            sql(path, "UPDATE alembic_version SET version_num = '9999'")
        case "foreign":
            sql(path, "DROP TABLE alembic_version")


@pytest.mark.parametrize(
    ("fault", "cause"), [("overwritten", "corrupt"), ("newer", "newer release")]
)
def test_a_database_that_the_server_cant_use(tmp_path, fault, cause):
    spoil(tmp_path / "kibitz.db", fault)
    line = refusal(tmp_path)
    assert cause in line
    assert "kibitz.db" in line


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("text", "isn't a database"), ("cut short", "corrupt"), ("foreign", "another program's")],
)
def test_migrate_leaves_such_a_file_alone_too(tmp_path, sqlite_url, fault, cause):
    spoil(tmp_path / "kibitz.db", fault)
    before = files(tmp_path)
    (line,) = command("migrate", DATABASE_URL=sqlite_url).output.splitlines()
    assert cause in line
    assert files(tmp_path) == before


def test_postgresql_from_a_newer_release(tmp_path, postgres):
    url = postgres.new_database()
    assert command("migrate", DATABASE_URL=url).exit_code == 0
    postgres.sql("UPDATE alembic_version SET version_num = '9999'", url)
    assert "newer release" in refusal(tmp_path, DATABASE_URL=url)
    assert postgres.sql("SELECT version_num FROM alembic_version", url) == "9999"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("kibitz.db", "sqlite:///FILE"),
        ("sqlite://", "names no file"),
        ("sqlite:///{folder}/missing/kibitz.db", "doesn't exist"),
        ("sqlite:///{folder}", "Can't open"),
        ("mysql://kibitz:hunter2@127.0.0.1:{port}/kibitz", "postgresql://"),
        ("postgres://kibitz:hunter2@127.0.0.1:{port}/kibitz", "Can't use the PostgreSQL"),
    ],
)
def test_a_bad_database_url_is_explained_without_its_password(tmp_path, url, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = url.format(folder=tmp_path, port=deaf.getsockname()[1])
        done = command("migrate", DATABASE_URL=url)
    (line,) = done.output.splitlines()
    assert (done.exit_code, files(tmp_path)) == (1, {})
    assert cause in line
    assert "hunter2" not in line
