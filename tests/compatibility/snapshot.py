"""Freezes what this release stores: `python -m tests.compatibility.snapshot v3`.

It also writes docs/asyncapi.json afresh, which is all that it does without an argument.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from kibitz_protocol import asyncapi
from tests.server.test_reviews import reviewed
from tests.support.cases import DEAD, WIN, WINS
from tests.support.club import LocalClub
from tests.tournaments.conftest import Cup

HERE = Path(__file__).parent
ASYNCAPI = HERE.parents[1] / "docs" / "asyncapi.json"


def save(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


async def play_a_day(club):
    """Every variant and outcome, each kind of race, a review, a paired device, and a game left
    unfinished. Some games are packed, some are rows, and that last one is both.
    """
    ada, bot = await club.player(name="Ada 猫"), await club.player(name="=Bot", bot=True)
    games = {}
    for variant, case in WINS.items():
        club.clock.now += 1000
        games[variant] = await ada.start(case)
        await ada.play(games[variant], case["moves"][:1])
        await ada.ok("undo", game=games[variant], seq=2)
        await ada.play(games[variant], case["moves"], 3)
    club.clock.now += 1000
    games["lost"] = await ada.start(DEAD, undo=False, audience="link")
    await ada.play(games["lost"], ["draw"] * 8)

    await club.stock()
    await club.set_time(club.clock.now + 1000)
    daily = (await ada.ok("daily", variant="klondike"))["race"]["id"]
    games["daily"] = (await ada.ok("race.join", race=daily))["game"]["id"]
    club.clock.now += 95_000
    await ada.play(games["daily"], WIN["moves"])

    made = await ada.ok("race.create", variant="lockout", deal=WINS["lockout"]["deal"])
    live = made["race"]["id"]
    for player in (ada, bot):
        await player.ok("race.join", race=live)
    await club.set_time((await ada.ok("race.start", race=live))["race"]["starts_at"])
    for name, player in (("race-resigned", ada), ("race-timeout", bot)):
        games[name] = (await player.ok("race.join", race=live))["game"]["id"]
    await ada.ok("resign", game=games["race-resigned"])

    unfinished = await ada.start(WIN, key="unfinished")
    await ada.play(unfinished, WIN["moves"][:5])

    await club.set_time("2030-06-02T18:00Z")
    while await club.inside.packer.pack_some():
        pass
    await ada.play(unfinished, WIN["moves"][5:10], 6)
    await reviewed(club, games["lost"])
    phone = await club.player(code=(await ada.ok("pair"))["code"], device="Phone")

    cup = await Cup(club).open("Bo")
    await cup.ask(ada, "join")
    await cup.start(first := await cup.round())
    games["round-won"] = await cup.play(first, ada, len(WIN["moves"]))
    games["round-stopped"] = await cup.play(first, cup.bo, 4, resign=False)
    await cup.hal.ok("race.end", race=first)
    await cup.round(closes_at=club.clock.now + 10**8)

    paths = [
        f"/api/games/{unfinished}",
        f"/api/games/{games['daily']}/splits",
        f"/api/races/{live}",
        "/api/daily/klondike?date=2030-06-01",
        "/api/daily/klondike/days",
        f"/api/games/{games['lost']}/review",
        f"/api/tournaments/{cup.id}",
        f"/api/players/{ada.player['id']}",
    ]
    pages = {path: await club.json(path, ada.token) for path in paths}
    facts = {"now": club.clock.now, "token": ada.token, "unfinished": unfinished, "pages": pages}
    return games, facts | {"paired": [phone.token]}


async def freeze(folder):
    (folder / "records").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        async with LocalClub(f"sqlite:///{scratch}/kibitz.db") as club:
            games, facts = await play_a_day(club)
            for name, game in games.items():
                record = await club.get(f"/api/games/{game}")
                (folder / "records" / f"{name}.json").write_bytes(record.body)
        with closing(sqlite3.connect(f"{scratch}/kibitz.db")) as database:
            database.execute("VACUUM INTO ?", [str(folder / "kibitz.db")])
    save(folder / "facts.json", facts)


if __name__ == "__main__":
    save(ASYNCAPI, asyncapi.document())
    for release in sys.argv[1:]:
        asyncio.run(freeze(HERE / release))
