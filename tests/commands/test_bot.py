import pytest

from tests.manual.pages import examples
from tests.support.cases import WIN

MANUAL = "docs/programming/README.md"


async def test_the_manuals_bot_plays_as_a_player_of_its_own(ada, bo):
    (ada.folder / "eager.py").write_text(examples(MANUAL)[0])
    played = await ada.run(*examples(MANUAL, "sh")[0].split()[1:])
    assert played.out.strip().endswith("of 2.")
    game = (await bo.record(played.id())).game
    assert (game.player.name, game.player.bot, game.variant) == ("eager.py:choose", True, "lockout")
    assert game.outcome
    assert game.moves
    assert "no player" in (await ada.run("whoami", status=1)).err


async def test_an_async_strategy_in_a_module_wins_a_race(ada, bo):
    source = f"async def choose(game):\n    return {WIN['moves']}[game.moves]\n"
    (ada.folder / "by_heart.py").write_text(source)
    race = await bo.create_race(deal=WIN["deal"], countdown_ms=1000)
    racing = await ada.launch("bot", "by_heart:choose", "--race", race.id)
    await racing.expect("Waiting for the host")
    await race.start()
    assert "1. by_heart:choose (bot): won in" in (await racing.result()).out


@pytest.mark.parametrize(
    ("strategy", "complaint"),
    [
        ("missing.py:choose", "no file called missing.py"),
        ("bad.py:wild", "The strategy chose 't1-t1'. Cards must move to another pile."),
        ("bad.py:broken", 'bad.py", line 2, in broken'),
    ],
)
async def test_a_faulty_strategy_is_explained(ada, strategy, complaint):
    (ada.folder / "bad.py").write_text("def wild(game): return 't1-t1'\ndef broken(game): 1 / 0\n")
    assert complaint in (await ada.run("bot", strategy, status=1)).err
