"""Freezes what this release stores: `python -m tests.compatibility.snapshot v3`.

It also writes docs/asyncapi.json afresh, which is all that it does without an argument.
"""

import asyncio
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from kibitz_protocol import asyncapi
from tests.commands.user import User
from tests.compatibility.answers import Asker
from tests.compatibility.season import Season
from tests.support.cases import DEAD
from tests.support.club import FakeClock, LocalClub
from tests.support.process import until

HERE = Path(__file__).parent
ASYNCAPI = HERE.parents[1] / "docs" / "asyncapi.json"
MAY_BE_BLANK = {"players.looks_stale"}
"""Any `table.column` that is set only for a moment, until a chore clears it."""


class TickingClock(FakeClock):
    """No two things happen at once, so no frozen list has an order that was left to chance."""

    def __call__(self):
        self.now += 1
        return self.now


def save(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def values(file, query):
    with closing(sqlite3.connect(file)) as database:
        return [value for value, *_ in database.execute(query)]


def blanks(file):
    """The tables that have no row, and the columns that are only ever null, zero or empty."""
    for table in values(file, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if not values(file, f"SELECT 1 FROM {table} LIMIT 1"):
            yield table
            continue
        for column in values(file, f"SELECT name FROM pragma_table_info('{table}')"):
            if not any(values(file, f'SELECT "{column}" FROM {table}')):
                yield f"{table}.{column}"


def questions(file, people, facts):
    """About everything in the database, and then what shows only when it is used."""
    for race in values(file, "SELECT id FROM races ORDER BY created_at"):
        yield "ada", f"/api/races/{race}"
    for race in values(file, "SELECT id FROM races WHERE kind <> 'duel' AND entrants > 1"):
        yield "ada", f"/api/races/{race}/standings.csv"
    for cup in values(file, "SELECT id FROM tournaments"):
        yield from (("ada", f"/api/tournaments/{cup}{end}") for end in ("", "/standings.csv"))
    for game in values(file, "SELECT id FROM games WHERE race IS NOT NULL"):
        yield "ada", f"/api/games/{game}/splits"
    for game in values(file, "SELECT game FROM reviews"):
        yield "ada", f"/api/games/{game}/review"
    for board in ("?date=2030-06-01&", "/week?date=2030-06-01&", "/month?"):
        yield from (("ada", f"/api/daily/klondike{board}bots={one}") for one in ("false", "true"))
    for path in ("daily/klondike/days", "ratings/klondike", "replays", "players?name=AD"):
        yield "ada", f"/api/{path}"
    yield from (("mod", path) for path in ("/api/mod/reports", "/api/mod/log?limit=100"))
    yield from ((who, "/api/players/me/export") for who in ("cheat", "di"))
    for who, player in people.items():
        yield who, {"type": "hello"}
        yield "mod", f"/api/mod/players/{player}"
        if who not in ("cheat", "gone"):
            yield from ((who, {"type": one}) for one in ("devices", "following", "notices.watch"))
            for end in ("", "/games", "/races", "/runs", "/tournaments", "/ratings/klondike"):
                yield who, f"/api/players/{player}{end}"

    yield from (("mod", {"type": "pair.check", "code": facts[one]}) for one in ("code", "key"))
    yield "di", {"type": "race.join", "race": facts["rematch"]}
    yield "rude", {"type": "hello", "name": "Rude"}
    yield "ada", {"type": "redo", "game": facts["undone"], "seq": 5}
    yield "ada", f"/api/games/{facts['undone']}"
    yield "mod", {"type": "mod.undo", "action": facts["ban"]}
    yield from (("ada", f"/api/{kind}s/{one}") for kind, one in facts["hidden"].items())


async def save_identity(club, home, *tokens):
    """The command signs in with each token in turn, and runs a bot. Gives its folder of files."""
    user = User(home, club.url)
    for token in tokens:
        await user.run("login", typed=token)
    await user.run("bot", "--name", "Saved", "--deal", DEAD["deal"])
    return user.token_files()[0].parent


async def freeze(folder, scratch):
    file, url = folder / "kibitz.db", f"sqlite:///{scratch}/kibitz.db"
    stopped = FakeClock()

    async def copy():
        await until(lambda: any(values(scratch / "kibitz.db", "SELECT seen_at FROM seekers")))
        values(scratch / "kibitz.db", f"VACUUM INTO '{file}'")
        stopped.now = club.clock.now

    (folder / "records").mkdir(parents=True)
    async with LocalClub(url, TickingClock()) as club:
        await (season := Season(club)).play()
        saved = await save_identity(club, scratch / "home", season.bo.token, season.ada.token)
        shutil.copytree(saved, folder / "identity", ignore=shutil.ignore_patterns("*.lock"))
        await season.interrupt(copy)
        for name, game in season.records.items():
            record = await club.json(f"/api/games/{game}")
            (folder / "records" / f"{name}.json").write_text(json.dumps(record))
    if blank := sorted(set(blanks(file)) - MAY_BE_BLANK):
        sys.exit(f"Nothing was frozen, since season.py stores nothing in: {', '.join(blank)}")

    tokens = {who: peer.token for who, peer in season.people.items()}
    people = {who: peer.player["id"] for who, peer in season.people.items()}
    in_play = "SELECT 1 FROM events JOIN games ON id = game WHERE outcome IS NULL"
    facts = season.facts | {
        "now": stopped.now,
        "port": club.settings["port"],
        "token": tokens["ada"],
        "tokens": tokens,
        "events_in_play": len(values(file, in_play)),
    }
    save(folder / "facts.json", facts)
    reopened = shutil.copy(file, scratch / "reopened.db")
    async with LocalClub(f"sqlite:///{reopened}", stopped) as club:
        await (asker := Asker(club, tokens)).settle()
        with (folder / "answers.jsonl").open("w", encoding="utf-8") as lines:
            for question in list(questions(reopened, people, facts)):
                print(json.dumps([*question, await asker.ask(*question)]), file=lines)


def main(releases):
    save(ASYNCAPI, asyncapi.document())
    for release in releases:
        if (HERE / release).exists():
            sys.exit(f"{release} is frozen already.")
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(freeze(draft := Path(scratch, "draft"), Path(scratch)))
            shutil.move(draft, HERE / release)


if __name__ == "__main__":
    main(sys.argv[1:])
