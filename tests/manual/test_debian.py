"""The manual's path from a bare Debian machine to HTTPS, run from the very files that it copies."""

import os
import re
import shlex
import subprocess
import time

import aiohttp
import pytest
from websockets.exceptions import InvalidStatus

from kibitz_client import Disconnected
from kibitz_server.cli import STOP_SECONDS
from tests.manual.debian import FILES, UNITS, Machine, caddy_environment, caddy_program, values
from tests.manual.pages import ROOT, examples, text
from tests.support.cases import WIN
from tests.support.club import Visitors
from tests.support.process import ServerProcess, clean_environment
from tests.support.programs import program

STEPS = "".join(examples("docs/hosting/debian.md", "sh")).splitlines()
QUIET = {"KIBITZ_BOTS": "0", "KIBITZ_RESERVE": "0", "KIBITZ_CROWD_RESERVE": "0"}


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_the_steps_copy_every_file():
    copied = [
        name for step in STEPS if step.startswith("install -m") for name in step.split()[3:-1]
    ]
    assert sorted(copied) == sorted(os.listdir(ROOT / FILES))


def test_systemd_accepts_the_units(machine):
    analyze = program("systemd-analyze", install="apt-get install systemd")
    units = [machine.folder / name for name in UNITS]
    done = subprocess.run([analyze, "verify", *units], capture_output=True, text=True)
    # A line that systemd would ignore is only a warning, and the machine's own units may have some.
    assert done.returncode == 0 and "kibitz" not in done.stderr, done.stderr
    # Exposure is scored out of 100, and a unit with no hardening gets over 90.
    subprocess.run([analyze, "security", "--offline=true", "--threshold=25", units[0]], check=True)

    unit = units[0].read_text()
    needed = re.search(r"`ulimit -Hn` must be at least ([\d,]+)", text("docs/hosting/limits.md"))
    assert int(*values(unit, "LimitNOFILE")) >= int(needed[1].replace(",", ""))
    assert int(*values(unit, "TimeoutStopSec")) > STOP_SECONDS


def test_caddy_accepts_the_caddyfile(tmp_path):
    """Validating starts nothing, so it asks for no certificate."""
    file, env = ROOT / FILES / "Caddyfile", caddy_environment(tmp_path)
    subprocess.run([caddy_program(), "validate", "--config", file], env=env, check=True)
    formatted = subprocess.check_output([caddy_program(), "fmt", file], env=env, text=True)
    assert formatted == file.read_text()


async def test_a_game_is_won_through_caddy_backed_up_and_restored(machine, monkeypatch):
    server = ServerProcess(machine.folder)
    (server.command,) = machine.commands("kibitz.service")
    # With one new player for each address, a refusal shows which address the server saw.
    server.env = machine.environment("kibitz.service") | QUIET | {"KIBITZ_NEW_PLAYERS": "1"}
    server.url = f"http://127.0.0.1:{machine.port}"

    async with machine.caddy() as trust, Visitors(machine.url) as site:

        async def get(path, headers=None):
            async with (
                aiohttp.ClientSession() as session,
                session.get(machine.url + path, headers=headers, ssl=trust) as response,
            ):
                return response.status, await response.text()

        with server:
            with pytest.raises(Disconnected, match="certificate"):
                await site.client()
            monkeypatch.setenv("SSL_CERT_FILE", str(machine.authority))
            async with Visitors(machine.url) as evening:
                ada = await evening.client()
                won = await ada.start(deal=WIN["deal"])
                for move in WIN["moves"]:
                    await won.play(move)
                assert won.state.outcome == "won"

                await check_origins_and_addresses(evening, trust)
                status, home = await get("/")
                assert status == 200 and "<title>Elm Street Card Club</title>" in home
                assert f'name="site-address" content="{machine.url}"' in home
                assert "ada@example.org" in (await get("/api/site"))[1]
                assert (await get("/healthz"))[0] == 200
                assert (await Visitors(server.url).get("/metrics")).status == 200
                for headers in ({}, {"X-Forwarded-For": ""}, {"Connection": "X-Forwarded-For"}):
                    assert (await get("/metrics", headers))[0] == 404

                backup = back_up_and_prune(machine)
                later = await ada.start(deal=WIN["deal"])
                await later.resign()
                assert (await get(f"/api/games/{later.id}"))[0] == 200
            assert server.stop() == 0

        restore(machine, backup)
        with server:
            assert (await site.client(token=ada.token)).player.id == ada.player.id
            assert (await get(f"/api/games/{won.id}"))[0] == 200
            assert (await get(f"/api/games/{later.id}"))[0] == 404


def test_a_backup_that_fails_deletes_nothing(machine):
    old = aged(machine.backups / "kibitz-old.db", days=30)
    assert not machine.run_once("kibitz-backup.service")  # There is no database.
    assert list(machine.backups.iterdir()) == [old]


async def check_origins_and_addresses(site, trust):
    """127.0.0.1 has had its one new player, and can't pass for another address."""
    claim = {"X-Forwarded-For": "127.0.0.3"}
    browser = await site.visitor(ssl=trust, origin=site.url, additional_headers=claim)
    await browser.refused("rate_limited", "hello")
    neighbour = await site.visitor(ssl=trust, origin=site.url, local_addr=("127.0.0.2", 0))
    await neighbour.hello()
    with pytest.raises(InvalidStatus, match="403"):
        await site.visitor(ssl=trust, origin="https://elsewhere.example")


def aged(file, days):
    file.touch()
    os.utime(file, (time.time() - days * 86400,) * 2)
    return file


def back_up_and_prune(machine):
    old = aged(machine.backups / "kibitz-old.db", days=14.1)
    kept = {aged(machine.backups / "kibitz-recent.db", 13.9), aged(machine.backups / "mine.db", 99)}
    assert machine.run_once("kibitz-backup.service")
    assert not old.exists() and all(one.exists() for one in kept)
    (backup,) = set(machine.backups.iterdir()) - kept
    assert re.fullmatch(r"kibitz-\d{4}-\d\d-\d\d-\d{6}\.db", backup.name)
    return backup


def restore(machine, backup):
    """By the page's command, and the script that gives it the service's settings."""
    (step,) = (one for one in STEPS if one.startswith("kibitz-server restore"))
    script, *arguments = shlex.split(machine.moved(step))
    backup.rename(arguments[-1])
    command = ["sh", machine.folder / script, *arguments]
    subprocess.run(command, env=clean_environment(), cwd="/", check=True)
