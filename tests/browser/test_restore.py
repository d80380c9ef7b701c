"""A restore from a backup, made as the manual says, with browsers connected."""

import asyncio
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.cases import WIN
from tests.support.process import BIN

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_games_races_and_tournaments_are_set_back_and_go_on(server, visit, peer, tmp_path):
    database = Path(server.env["DATABASE_URL"].removeprefix("sqlite:///"))
    ada, host = await peer("Ada"), await peer("Host")
    game = (await ada.ok("start", variant="klondike", deal=WIN["deal"]))["game"]["id"]
    terms = {"variant": "klondike", "deal": WIN["deal"], "countdown_ms": 1000}
    race = (await host.ok("race.create", **terms))["race"]["id"]
    tournament = (await host.ok("tournament.create", title="Cup"))["tournament"]["id"]
    cy = await peer("Cy")
    await cy.ok("race.join", race=race)
    backup = [BIN / "kibitz-server", "backup", tmp_path / "backup.db"]
    await asyncio.to_thread(subprocess.run, backup, env=server.env, check=True)

    for _ in range(6):
        late = await peer("Latecomer")
        await late.ok("race.join", race=race)
        await late.ok("tournament.join", tournament=tournament)
    unborn = (await ada.ok("start", variant="freecell"))["game"]["id"]
    table, watcher = await visit(f"/game/{game}", ada), await visit(f"/game/{game}")
    entrant, member = await visit(f"/race/{race}", cy), await visit(f"/tournament/{tournament}")
    gone = await table.another_tab(f"/game/{unborn}")
    await table.page.bring_to_front()
    dealt = await table.piles()
    await table.play("t3-f4")
    await table.confirm("Resign", "Resign")
    for visitor, words in ((watcher, "Resigned"), (entrant, "Latecomer"), (member, "Latecomer")):
        await visitor.reads(words)

    await asyncio.to_thread(server.stop)
    for suffix in ("-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    shutil.copy(tmp_path / "backup.db", database)
    await asyncio.to_thread(server.start)

    await asyncio.gather(
        table.reads("the game was set back"),
        watcher.reads("the game was set back"),
        entrant.reads("the race was set back"),
        member.reads("the tournament was set back"),
        gone.reads("set back to before that game was dealt"),
    )
    await gone.page.close()
    for visitor in (table, watcher):
        await visitor.sees(dealt)
        await expect(visitor.page.locator(".notice")).to_have_count(0)
    for visitor in (entrant, member):
        await expect(visitor.page.get_by_text("Latecomer")).to_have_count(0)
    await table.play("draw")
    await table.settled()
    await watcher.sees(await table.piles())
    host = await peer(token=host.token)
    await host.ok("tournament.join", tournament=tournament)
    await member.reads("1 member")
    await host.ok("race.start", race=race)
    await entrant.seated()
    for visitor in (table, watcher, entrant, member):
        visitor.excuse_lost_link()
