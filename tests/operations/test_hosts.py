"""Poolers, shared Redis URLs, other sites' pages, and what a scraper first sees."""

import asyncio
import contextlib
import os
import re
import socket
import subprocess

import pytest
from websockets.exceptions import InvalidStatus

from kibitz_protocol import errors
from kibitz_server import metrics
from kibitz_server.fanout.broker import Broker
from kibitz_server.settings import Settings
from kibitz_server.store import Unusable
from tests.operations.test_manual import OPERATIONS
from tests.support.cases import WIN
from tests.support.club import LocalClub, Visitors
from tests.support.process import ServerProcess, free_port, until
from tests.support.programs import program
from tests.support.services import Redis


@contextlib.asynccontextmanager
async def pooler(postgres, mode):
    """The URL of a new database, through PgBouncer."""
    port, settings = free_port(), postgres.folder / f"{mode}.ini"
    (postgres.folder / "users").write_text('"kibitz" ""')
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\nunix_socket_dir =\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\npool_mode = {mode}\n"
        f"auth_type = trust\nauth_file = {postgres.folder}/users\n"
    )

    def listens():
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", port))

    command = [program("pgbouncer", install="apt-get install pgbouncer"), "-q", settings]
    with subprocess.Popen(command, user="postgres" if os.geteuid() == 0 else None) as process:
        try:
            await until(listens)
            yield postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()


async def test_a_pooler_in_transaction_mode_is_named_at_the_start(postgres):
    async with pooler(postgres, "transaction") as url:
        with pytest.raises(Unusable, match=r"^[^\n]*pooler in transaction mode[^\n]*$"):
            await LocalClub(url).start()


async def test_a_pooler_in_session_mode_works(postgres):
    async with pooler(postgres, "session") as url, LocalClub(url) as club:
        newcomers = await asyncio.gather(*(club.player() for _ in range(20)))
        for one in newcomers:
            assert await one.play(await one.start(WIN), ["draw"]) == 2


async def test_a_redis_url_may_ask_for_what_other_programs_want():
    with Redis() as redis:
        url, heard = f"{redis.url}?protocol=3&decode_responses=True&socket_timeout=0.001", []
        brokers = [Broker(url, True) for _ in range(2)]
        brokers[0].subscribe("game", heard.append)
        running = [asyncio.create_task(one.run()) for one in brokers]
        await until(lambda: heard and brokers[1].connected)
        brokers[1].publish("game", b"\xff")
        await until(lambda: b"\xff" in heard)
        for task in running:
            task.cancel()
        await asyncio.wait(running)


async def test_sockets_come_from_any_site_unless_the_operator_names_them(club, tmp_path):
    await club.visitor(origin="https://elsewhere.example")
    named = " HTTPS://Club.example:443/ , http://b.example:81"
    async with LocalClub(f"sqlite:///{tmp_path}/b.db", origins=named) as strict:
        for site in (None, strict.url, "https://club.example", "http://b.example:81"):
            await (await strict.visitor(origin=site)).ok("ping")
        for site in ("https://elsewhere.example", "http://club.example", "null", "http://["):
            with pytest.raises(InvalidStatus, match="403"):
                await strict.visitor(origin=site)
    assert Settings(origins="none").origins == ""
    for bad in ("club.example", "https://club.example/cards", "*"):
        with pytest.raises(ValueError, match="such as https"):
            Settings(origins=bad)


async def test_a_new_server_listens_on_every_address_and_has_a_sample_of_every_counter(tmp_path):
    with ServerProcess(tmp_path, KIBITZ_HOST="all") as server:
        host = "[::1]" if socket.has_dualstack_ipv6() else "127.0.0.1"
        text = (await Visitors(f"http://{host}:{server.port}").get("/metrics")).body.decode()
    sampled = set(re.findall(r'^kibitz_\w+_total{\w+="(\w+)"} 0', text, re.MULTILINE))
    codes = {one.code for one in vars(errors).values() if hasattr(one, "code")} - {"error"}
    assert sampled == codes | set(metrics.DROPS)
    reasons = OPERATIONS.partition("| `reason` |")[2].partition("\n\n")[0]
    assert re.findall(r"^\| `(\w+)`", reasons, re.MULTILINE) == list(metrics.DROPS)
