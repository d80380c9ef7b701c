"""Renaming, banning, and replacing a token."""

import asyncio

import pytest

from kibitz_protocol.errors import Unauthenticated
from kibitz_server.clock import wall_clock
from kibitz_server.store.players import Unfinished
from tests.operations.tools import command
from tests.support.cases import DEAD
from tests.support.club import LocalClub

SIGNED_OUT = 4001


@pytest.fixture
async def live(any_database_url):
    """A club on the clock that the commands use."""
    async with LocalClub(any_database_url, clock=wall_clock) as club:
        yield club


async def operator(club, *words):
    done = await asyncio.to_thread(command, *words, DATABASE_URL=club.settings["database_url"])
    assert done.exit_code == 0, done.output
    await club.inside.accounts.check()
    return done.output


async def test_an_operator_renames_a_player_everywhere(live):
    ada = await live.player(name="Rude")
    game = await ada.start(DEAD)
    race = (await ada.ok("race.create", variant="klondike", deal=DEAD["deal"]))["race"]["id"]
    await ada.ok("race.join", race=race)
    said = await operator(live, "rename", f"{live.url}/player/{ada.player['id']}/", " Ada ")
    assert said == "'Rude' is now 'Ada'.\n"
    push = await ada.push("race", lambda push: push["race"]["host"]["name"] == "Ada")
    assert push["race"]["standings"][0]["player"]["name"] == "Ada"
    assert (await live.json(f"/api/games/{game}"))["game"]["player"]["name"] == "Ada"
    assert (await ada.ok("start", variant="lockout"))["game"]["player"]["name"] == "Ada"


async def test_a_ban_signs_a_player_out_until_it_is_lifted(live):
    ada, bo = await live.player(), await live.player()
    game = await ada.start(DEAD)
    await operator(live, "ban", ada.player["id"])
    assert await ada.closed() == SIGNED_OUT
    again = await live.visitor()
    await again.refused("forbidden", "hello", token=ada.token)
    await live.json(f"/api/games/{game}", ada.token, status=403)
    await bo.ok("ping")
    await operator(live, "ban", "--undo", ada.player["id"])
    assert (await again.ok("hello", token=ada.token))["games"] == [game]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("ban", "nobody"), "no such player"),
        (("rename", "no body\udcff", "Ada"), "no such player"),
        (("rename", "nobody", "A\x1b[2J"), "U+001B"),
        (("disqualify", "nothing"), "No game in a race"),
    ],
)
def test_a_command_says_what_it_cant_find(tmp_path, sqlite_url, words, cause):
    command("migrate", DATABASE_URL=sqlite_url)
    done = command(*words, DATABASE_URL=sqlite_url)
    assert done.exit_code != 0
    assert cause in done.output


def test_a_mistyped_path_makes_no_database(tmp_path, sqlite_url):
    assert "There is no SQLite file" in command("ban", "ada", DATABASE_URL=sqlite_url).output
    assert not list(tmp_path.iterdir())


async def test_replacing_a_token_shuts_out_whoever_has_the_old_one(any_club):
    ada = await any_club.player()
    game, thief = await ada.start(DEAD), await any_club.player(token=ada.token)
    token = (await ada.ok("token.replace"))["token"]
    assert await thief.closed() == SIGNED_OUT
    await (await any_club.visitor()).refused("unauthenticated", "hello", token=ada.token)
    await any_club.json("/api/variants", ada.token, status=401)
    await any_club.inside.accounts.check()
    assert await ada.play(game, ["draw"]) == 2
    assert (await any_club.player(token=token)).player == ada.player


async def test_a_token_of_ones_own_can_be_sent_twice_but_cant_be_anothers(club):
    ada, bo = await club.player(), await club.player()
    for _ in range(2):
        assert (await ada.ok("token.replace", token="a" * 43))["token"] == "a" * 43
    await ada.refused("bad_request", "token.replace", token=bo.token)
    await ada.refused("forbidden", "hello", token=bo.token)


async def test_a_thief_on_a_server_that_hasnt_heard_yet_cant_take_the_player_over(any_club):
    ada = await any_club.player()
    stolen = await any_club.inside.accounts.sign_in(ada.token)
    token, devices = (await ada.ok("token.replace"))["token"], any_club.inside.devices
    for attempt in (
        devices.replace_token(stolen, "b" * 43),
        devices.pair(stolen),
        devices.allow_cookie(stolen, "crumb", None),
        devices.create_key(stolen),
        devices.remove(stolen, "another"),
    ):
        with pytest.raises(Unauthenticated):
            await attempt
    assert (await any_club.player(token=token)).player == ada.player


async def test_a_hello_that_overlaps_the_replacement_is_signed_out_too(club, monkeypatch):
    ada, thief, accounts = await club.player(), await club.visitor(), club.inside.accounts

    async def meanwhile(player):
        await ada.ok("token.replace")
        return Unfinished([], [], [])

    monkeypatch.setattr(accounts, "unfinished", meanwhile)
    await thief.hello(token=ada.token)
    assert await thief.closed() == SIGNED_OUT
    await ada.ok("ping")
