"""What earlier releases stored is sent in today's shape and rewritten, and damage stays put."""

import asyncio
import contextlib
import json
import shutil
from functools import partial

import pytest
from sqlalchemy import select, text, update
from structlog.testing import capture_logs

from kibitz_protocol import Record, codec
from kibitz_protocol.records import facts, read_record
from kibitz_server.games.packer import ENDED_MS, Packer
from kibitz_server.store import locate, packs, schema
from tests.compatibility.test_releases import RELEASES, pour, read
from tests.store.test_packing import MOVES, lap
from tests.store.test_transfer import command
from tests.support.cases import WIN
from tests.support.club import FakeClock, LocalClub, stored_events

V1, V2 = RELEASES[:2]
GAMES = schema.games.c


@pytest.fixture
def released(any_database_url, tmp_path):
    """Gives a club on a copy of a release's database."""

    @contextlib.asynccontextmanager
    async def start(release):
        file, clock = shutil.copy(release / "kibitz.db", tmp_path), FakeClock()
        if any_database_url.startswith("postgres"):
            database = locate(any_database_url)
            await database.maintain(partial(pour, file))
            await database.close()
        clock.now = read(release / "facts.json")["now"]
        async with LocalClub(any_database_url, clock) as club:
            yield club

    return start


def stored_packs(club):
    query = select(GAMES.id, GAMES.pack).where(GAMES.pack.is_not(None))
    return club.inside.database.read(lambda link: dict(link.execute(query).all()))


def set_pack(club, game, pack):
    change = update(schema.games).where(GAMES.id == game).values(pack=pack)
    return club.inside.database.write(lambda link: link.execute(change))


def game_id(release, name):
    return read(release / "records" / f"{name}.json")["game"]["id"]


async def test_the_first_releases_games_are_sent_in_todays_shape(released):
    token = read(V1 / "facts.json")["token"]
    async with released(V1) as club:
        for _as_rows_and_then_packed in range(2):
            winnable = set()
            for path in V1.glob("records/*.json"):
                then, written = read_record(path.read_bytes())
                now = await club.json(f"/api/games/{then.game.id}", token)
                assert list(map(facts, now["events"])) == list(map(facts, written["events"]))
                record = codec.decode(Record, now)
                assert record.events[0].winnable == record.game.winnable == then.game.winnable
                winnable.add(record.game.winnable)
            assert winnable == {True, False}
            club.clock.now += ENDED_MS
            await lap(club)
            await club.restart()


async def test_a_name_is_stored_only_in_its_players_row(club):
    ada = await club.player(name="Ada Lovelace")
    await club.stock()
    race = (await ada.ok("daily", variant="klondike"))["race"]["id"]
    for game in [await ada.start(WIN), (await ada.ok("race.join", race=race))["game"]["id"]]:
        assert b"Lovelace" not in (await stored_events(club.inside.database, game))[0]
        first = (await club.json(f"/api/games/{game}", ada.token))["events"][0]
        assert first["player"]["name"] == "Ada Lovelace"


async def test_two_packers_rewrite_format_1_and_then_look_no_more(released, monkeypatch):
    token = read(V2 / "facts.json")["token"]
    async with released(V2) as club:
        old = await stored_packs(club)
        before = [await club.json(f"/api/games/{game}", token) for game in old]

        async def run(function, *arguments):
            return function(*arguments)

        packers = [Packer(club.inside.database, run, club.clock) for _ in range(2)]
        while any(await asyncio.gather(*(one.pack_some() for one in packers))):
            pass
        formats = [{pack[0] for pack in one.values()} for one in (old, await stored_packs(club))]
        assert (formats, [one.refused for one in packers]) == ([{1}, {2}], [{}, {}])
        monkeypatch.delattr(packs, "with_old_packs")
        await packers[0].pack_some()
        await club.restart()
        assert [await club.json(f"/api/games/{game}", token) for game in old] == before


async def test_a_late_rewriting_leaves_a_pack_that_has_grown(released):
    known = read(V2 / "facts.json")
    async with released(V2) as club:
        game, ada = known["unfinished"], await club.player(token=known["token"])
        await ada.play(game, MOVES[10:], 11)
        club.clock.now += ENDED_MS
        await lap(club)
        grown = (await stored_packs(club))[game]
        await club.inside.database.write(partial(packs.rewrite, game=game, packed=6, body=b"late"))
        assert (await stored_packs(club))[game] == grown


async def test_old_packs_are_found_by_their_index(club):
    query = f"SELECT id FROM games WHERE {schema.OLD_PACK['sqlite']} AND id > '' ORDER BY id"
    explain = text(f"EXPLAIN QUERY PLAN {query}")
    plan = await club.inside.database.read(lambda link: link.execute(explain).all())
    assert "games_with_old_packs" in str(plan)


async def test_a_damaged_pack_is_refused_and_kept_and_stops_nothing(released, any_database_url):
    known = read(V2 / "facts.json")
    async with released(V2) as club:
        was = await stored_packs(club)
        cut, future, empty = (game_id(V2, name) for name in ("klondike", "spider", "lockout"))
        damaged = {
            cut: (was[cut][:-3], "isn't as long as it says"),
            future: (b"\x09" + was[future][1:], "format is 9"),
            empty: (b"", "is damaged"),
            known["unfinished"]: (b"\x02" + was[known["unfinished"]][1:], "checksum"),
        }
        for game, (pack, _) in damaged.items():
            await set_pack(club, game, pack)
        ada = await club.player(token=known["token"])
        for game, (_, cause) in damaged.items():
            with capture_logs() as lines:
                refusal = await ada.refused("not_found", "watch", game=game)
            assert refusal["reason"] == "game_unreadable"
            assert [(line["game"], cause in line["cause"]) for line in lines] == [(game, True)]
        answer = await club.get(f"/api/games/{cut}")
        assert (answer.status, json.loads(answer.body)["reason"]) == (404, "game_unreadable")

        club.clock.now += 10**9
        await lap(club)
        assert club.inside.packer.refused.keys() == damaged.keys() - {future}
        done = await command("compact", "--database-url", any_database_url)
        assert (done.exit_code, "Games left as they are" in done.output) == (0, True)
        now = await stored_packs(club)
        assert [now.pop(game) for game in damaged] == [pack for pack, _ in damaged.values()]
        assert {pack[0] for pack in now.values()} == {2}
        assert len(await stored_events(club.inside.database, known["unfinished"])) == 5
        assert (await club.json(f"/api/games/{game_id(V2, 'freecell')}"))["game"]["home"] == 52
