"""`kibitz bot --offline`, and the manual's bot both there and on a server."""

import json

import pytest

from kibitz_client.cli.offline import wilson
from tests.manual.pages import examples
from tests.support import forks
from tests.support.cases import WINS
from tests.support.process import clean_environment

(LOOKAHEAD,) = examples("docs/programming/offline.md")


@pytest.fixture
def bot(tmp_path):
    async def run(*arguments, status=0, source=""):
        (tmp_path / "mine.py").write_text(source)
        env = clean_environment() | {"XDG_CONFIG_HOME": str(tmp_path), "HOME": str(tmp_path)}
        done = await forks.run("kibitz", "bot", *arguments, cwd=tmp_path, env=env)
        out, err = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == status, err
        return err if status else out.splitlines()

    return run


async def test_a_seed_gives_the_same_games_whatever_the_jobs(bot):
    batch = ("--offline", "--variant", "klondike-draw1", "--games", "5", "--json", "--seed")
    lines = await bot(*batch, "1")
    assert lines == await bot(*batch, "1", "--jobs", "2")
    *games, totals = map(json.loads, lines)
    assert [list(game) for game in games] == [["deal", "outcome", "home", "moves"]] * 5
    assert len({game["deal"] for game in games}) == totals["games"] == 5
    assert 0 < totals["won"] == sum((one["outcome"], one["home"]) == ("won", 52) for one in games)


async def test_an_illegal_move_loses_its_game_and_not_the_batch(bot):
    source = "def choose(game):\n    return 't1-t1' if game.moves else 'draw'"
    arguments = ("mine.py:choose", "--offline", "--games", "2", "--variant", "spider")
    *games, totals = map(json.loads, await bot(*arguments, "--json", source=source))
    assert [(one["outcome"], one["moves"]) for one in games] == [("lost", 1)] * 2
    assert "another pile" in games[0]["error"] and (totals["games"], totals["won"]) == (2, 0)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--offline", "--variant", "chess"], 1, "no variant"),
        (["--offline", "--daily"], 2, "need a server"),
        (["--seed", "1"], 2, "--offline"),
        (["mine.py:choose", "--offline", "--games", "9", "--jobs", "2"], 1, "ZeroDivisionError"),
    ],
)
async def test_a_mistake_is_named(bot, arguments, status, cause):
    assert cause in await bot(*arguments, status=status, source="choose = lambda game: 1 / 0")


async def test_the_manuals_bot_plays_the_same_offline_and_online(bot, club):
    assert len(LOOKAHEAD.splitlines()) <= 30
    terms = (
        "mine.py:choose",
        "--variant",
        "klondike-draw1",
        "--deal",
        WINS["klondike-draw1"]["deal"],
    )
    offline = json.loads((await bot(*terms, "--offline", "--json", source=LOOKAHEAD))[0])
    await bot(*terms, "--server", club.url, "--audience", "link", source=LOOKAHEAD)
    (online,) = [table.game() for table in club.inside.game_cache.games.values()]
    assert (online.outcome, online.home, online.moves) == tuple(offline.values())[1:]
    assert online.home > 4 and online.audience == "link"


def test_the_interval_is_wilsons():
    assert [wilson(*one) for one in ((50, 100), (0, 10))] == [(0.4038, 0.5962), (0, 0.2775)]
