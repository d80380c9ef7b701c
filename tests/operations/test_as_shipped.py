"""One visit to a server with its own settings: limits, house bots, the reserve and packing on."""

import time

from kibitz_games.freecell.rules import TABLEAU
from kibitz_games.shared.deals import supplied
from kibitz_games.shared.play import wins
from kibitz_server.games.packer import ENDED_MS
from tests.operations.tools import command, metrics
from tests.support.club import Visitors
from tests.support.process import LAUNCHER, ServerProcess, until
from tests.support.variants import VARIANTS, solve

FREECELL = VARIANTS["freecell"]


async def win(game):
    """FreeCell hides no card, so a player can work out a win from the deal that they see."""
    board = "\n".join(" ".join(game.state.piles[name]) for name in TABLEAU)
    for move in solve(FREECELL, FREECELL.deal(supplied(FREECELL, board))).moves:
        await game.play(move)


async def test_a_visit_with_the_settings_as_shipped(tmp_path):
    server = ServerProcess(tmp_path)
    server.env = {name: value for name, value in server.env.items() if "KIBITZ_" not in name}
    to_noon = 43_200 - time.time() % 86_400  # So that the day doesn't change under the test.
    server.command, server.env["BENCH_CLOCK_SHIFT"] = LAUNCHER, str(to_noon)
    with server:
        async with Visitors(server.url) as visitors:
            ada = await visitors.client(name="Ada")
            casual = await ada.start("freecell", winnable=True)
            await win(casual)

            daily = await ada.daily("freecell")
            await daily.join()
            await win(raced := await daily.game())
            standing = await daily.standing()
            assert (standing.rank, standing.outcome) == (1, "won")

            bo = await visitors.visitor()
            await bo.ok("lobby.watch")
            shown = await bo.push(
                "lobby", lambda push: any(one["moves"] for one in bots_games(push))
            )
            assert bots_games(shown)[0]["player"]["name"].startswith("House ")

            paths = [f"/api/games/{game.id}" for game in (casual, raced)]
            before = [await visitors.json(path, ada.token) for path in paths]
        assert server.stop() == 0

        # A game is packed a minute after its end, so the server starts again that much later.
        server.env["BENCH_CLOCK_SHIFT"] = str(to_noon + ENDED_MS / 1000)
        server.start()
        async with Visitors(server.url) as visitors:

            async def both_packed():
                return (await metrics(visitors))["kibitz_games_packed_total"] >= 2

            await until(both_packed, seconds=120)
            after = [await visitors.get(path, ada.token) for path in paths]
    assert [one.json for one in after] == before
    assert command("verify", "-", input=after[0].body).stdout.startswith("OK: freecell, won")
    reveal = after[0].json["reveal"]
    assert wins(FREECELL, FREECELL.deal(tuple(reveal["deal"].split())), reveal["solution"].split())
    assert "Traceback" not in server.log.read_text()


def bots_games(push):
    return [game for game in push["games"] if game["player"]["bot"]]
