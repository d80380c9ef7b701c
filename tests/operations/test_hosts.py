"""Poolers, shared Redis URLs, other sites' pages, and what a scraper first sees."""

import asyncio
import contextlib
import os
import re
import socket
import subprocess

import pytest
import uvloop
from aiohttp.test_utils import make_mocked_request
from websockets.exceptions import InvalidStatus

from kibitz_protocol import errors
from kibitz_server import metrics
from kibitz_server.fanout.broker import Broker
from kibitz_server.settings import Settings
from kibitz_server.store import Unusable
from kibitz_server.web.guards import may_read_metrics
from kibitz_server.web.server import _copies
from tests.manual.pages import text as page
from tests.operations.test_starting import refusal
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


async def test_sockets_come_only_from_our_own_pages_and_the_sites_named(club, tmp_path):
    await (await club.visitor(origin=club.url)).ok("ping")
    for site in ("https://elsewhere.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            await club.visitor(origin=site)
    proxied = {"X-Forwarded-Host": "Cards.example:443"}
    await club.visitor(origin="https://cards.example", additional_headers=proxied)
    async with LocalClub(f"sqlite:///{tmp_path}/a.db", origins="*") as anywhere:
        await (await anywhere.visitor(origin="https://elsewhere.example")).ok("ping")
    named = " HTTPS://Club.example:443/ , http://b.example:81"
    async with LocalClub(f"sqlite:///{tmp_path}/b.db", origins=named) as strict:
        for site in (None, strict.url, "https://club.example", "http://b.example:81"):
            await (await strict.visitor(origin=site)).ok("ping")
        for site in ("https://elsewhere.example", "http://club.example", "null", "http://["):
            with pytest.raises(InvalidStatus, match="403"):
                await strict.visitor(origin=site)
    assert Settings(origins="none").origins == ""
    for bad in ("club.example", "https://club.example/cards"):
        with pytest.raises(ValueError, match="such as https"):
            Settings(origins=bad)


async def test_metrics_are_hidden_from_whoever_comes_by_a_proxy_without_the_token(club, tmp_path):
    async def statuses(server, *tokens):
        forwarded = {"X-Forwarded-For": "10.0.0.1"}
        return [(await server.get("/metrics", one, headers=forwarded)).status for one in tokens]

    assert (await club.get("/metrics")).status == 200
    assert await statuses(club, None, " ", "None") == [404] * 3
    async with LocalClub(f"sqlite:///{tmp_path}/b.db", metrics_token="sésame") as guarded:
        assert await statuses(guarded, None, "wrong", "sésame") == [404, 404, 200]


@pytest.mark.parametrize(
    ("peer", "allowed"),
    [(one, True) for one in ("10.1.2.3", "fd00::1", "::ffff:192.168.0.2", "::1")]
    + [(one, False) for one in ("93.184.216.34", "::ffff:93.184.216.34", "2606:2800::1")],
)
def test_metrics_are_for_private_addresses(peer, allowed):
    request = make_mocked_request("GET", "/metrics").clone(remote=peer)
    assert may_read_metrics(request, None) is allowed


async def test_a_procfile_platform_needs_a_database_and_has_one_proxy(tmp_path):
    for arguments in ((), ("migrate",)):
        assert "Set DATABASE_URL" in refusal(tmp_path, *arguments, DYNO="web.1")
    limits = {"KIBITZ_RATE_LIMITS": None, "KIBITZ_NEW_PLAYERS": 1}
    with ServerProcess(tmp_path, DYNO="web.1", **limits) as server:
        async with Visitors(server.url) as visitors:
            assert len({(await visitors.player_at(n)).token for n in range(3)}) == 3


@pytest.mark.parametrize(("new_loop", "count"), [(asyncio.new_event_loop, 1), (uvloop.Loop, 8)])
def test_only_uvloop_is_given_copies_of_the_listener(new_loop, count):
    with contextlib.closing(new_loop()) as loop, contextlib.ExitStack() as stack:
        copies = _copies(socket.create_server(("127.0.0.1", 0)), loop)
        assert len({stack.enter_context(one).fileno() for one in copies}) == count


async def test_a_new_server_listens_on_every_address_and_has_a_sample_of_every_counter(tmp_path):
    with ServerProcess(tmp_path, KIBITZ_HOST="all") as server:
        host = "[::1]" if socket.has_dualstack_ipv6() else "127.0.0.1"
        text = (await Visitors(f"http://{host}:{server.port}").get("/metrics")).body.decode()
    sampled = set(re.findall(r'^kibitz_\w+_total{\w+="(\w+)"} 0', text, re.MULTILINE))
    codes = {one.code for one in vars(errors).values() if hasattr(one, "code")} - {"error"}
    assert sampled == codes | set(metrics.DROPS)
    reasons = (
        page("docs/hosting/monitoring.md")
        .partition("| `reason` of a drop |")[2]
        .partition("\n\n")[0]
    )
    assert re.findall(r"^\| `(\w+)`", reasons, re.MULTILINE) == list(metrics.DROPS)
