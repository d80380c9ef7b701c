"""Rows that the frozen databases lack, written as format 2 wrote them, and then migrated."""

import contextlib
import shutil
import sqlite3

import pytest

from kibitz_server.ids import digest
from kibitz_server.players.devices import token_of
from tests.races.test_hosting import operator
from tests.server.test_devices import known, listed
from tests.store.test_upgrades import FORMAT_2, fill
from tests.support.club import LocalClub
from tests.support.days import Days


@pytest.fixture
def migrated(any_database_url, tmp_path):
    """Gives a club on format 2's database, once these statements have changed it."""

    @contextlib.asynccontextmanager
    async def start(script):
        file = shutil.copy(FORMAT_2 / "kibitz.db", tmp_path)
        with contextlib.closing(sqlite3.connect(file)) as stored:
            stored.executescript(script)
        await fill(any_database_url, file)
        async with LocalClub(any_database_url) as club:
            yield club

    return start


async def test_every_token_and_cookie_works_and_a_device_signed_out_stays_out(migrated):
    async with migrated(f"""
        INSERT INTO players (id, name, bot, token_hash, banned, created_at) VALUES
            ('a', 'Ada', 0, '{digest("hers")}', 0, 1), ('b', 'Bo', 0, 'signed out b', 0, 1);
        INSERT INTO devices VALUES
            ('a', 'first', 'Safari', 1, 1), ('b', 'first', NULL, 1, 1), ('b', 'p', 'Phone', 2, 2);
        INSERT INTO credentials VALUES
            ('{digest(token_of("crumb"))}', 'cookie', 'a', 'first', 1),
            ('{digest("his")}', 'token', 'b', 'p', 2);
    """) as club:
        for token in ("hers", token_of("crumb")):
            assert await listed(await club.player(token=token)) == [("Safari", True)]
        assert await listed(await club.player(token="his")) == [("Phone", True)]
        assert not await known(club, "signed out b")


# Each is a name, then cards home, moves, outcome, time, hints and when it got that far.
RESULTS = [
    ("clean", "52, 90, 'won', 9000, 0, 9000"),
    ("hinted", "52, 90, 'won', 5000, 1, 5000"),
    ("bot", "52, 90, 'won', 1000, 0, 1000"),
    ("late", "3, 9, 'resigned', 9, 0, 8"),
    ("soon", "3, 9, 'resigned', 9, 0, 7"),
    ("mover", "0, 5, 'resigned', 9, 0, 0"),
    ("idle", "0, 0, 'timeout', 9, 0, 0"),
    ("twin", "0, 0, 'timeout', 9, 0, 0"),
]


@pytest.mark.parametrize(
    ("ranking", "names"),
    [
        (1, "bot hinted clean late soon idle twin mover"),
        (2, "bot clean hinted soon late idle twin mover"),
    ],
)
async def test_a_finished_race_keeps_the_order_that_it_had(migrated, ranking, names):
    script = f"""
        INSERT INTO races (id, kind, variant, state, rev, audience, custom, undo, boards,
            time_limit_ms, created_at, entrants, playing, deal, salt, ranking)
        VALUES ('r', 'live', 'klondike', 'finished', 9, 'link', 1, 1, 'open', 9, 0, 8, 0, '', '',
            {ranking});"""
    for joined, (name, result) in enumerate(RESULTS, 1):
        script += f"""
            INSERT INTO players (id, name, bot, token_hash, banned, created_at)
            VALUES ('{name}', '{name}', {name == "bot"}, '{name}', 0, 1);
            INSERT INTO entries (race, player, status, joined, rev, undos,
                home, moves, outcome, elapsed_ms, hints, reached_ms)
            VALUES ('r', '{name}', 'in', {joined}, 9, 0, {result});"""
    async with migrated(script) as club:
        for _before_and_after_a_change in range(2):
            standings = (await club.json("/api/races/r"))["race"]["standings"]
            shown = [(one["rank"], one["player"]["id"]) for one in standings]
            assert shown == list(enumerate(names.split(), 1))
            await operator(club, "rename", "mover", "Renamed")


async def test_a_win_from_before_the_upgrade_confirms_a_pace(migrated):
    terms = "'klondike', 'public', 1, 0, 1, '', '', 52, 152, 'won'"
    async with migrated(f"""
        INSERT INTO players (id, name, bot, token_hash, banned, created_at) VALUES
            ('a', 'Ada', 0, '{digest("hers")}', 0, 1), ('b', 'Bo', 0, '{digest("his")}', 0, 1);
        INSERT INTO games (id, player, custom, elapsed_ms, variant, audience, undo, sealed,
            started_at, deal, salt, home, moves, outcome)
        VALUES ('x', 'a', 0, 70000, {terms}), ('y', 'b', 1, 70000, {terms}),
            ('z', 'b', 0, 1000, {terms});
    """) as club:
        days = Days(club)
        for token, unconfirmed in (("hers", False), ("his", True)):
            player = await club.player(token=token)
            await days.win(player, pace_ms=500)
            assert (await days.own(player))["unconfirmed"] is unconfirmed
