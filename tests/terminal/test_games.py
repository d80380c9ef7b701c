"""FreeCell, Spider, and a game that the client has never heard of."""

import pytest

from kibitz_client.terminal.lobby import LobbyPage
from kibitz_client.terminal.play import PlayPage
from kibitz_client.terminal.race import RacePage
from kibitz_client.terminal.replay import ReplayPage
from kibitz_client.terminal.watch import page_to_watch
from kibitz_protocol.notation import transfer
from tests.support import toy
from tests.support.cases import WINS, cases
from tests.support.process import until
from tests.terminal.seat import seat

SPIDER = WINS["spider-1suit"]


@pytest.fixture
def ladder(monkeypatch):
    toy.register(monkeypatch)


async def test_a_game_that_is_only_registered_is_offered_and_won(ladder, club):
    ada = await club.client()
    live = await ada.start("ladder", deal=toy.DEAL)
    async with seat(ada, PlayPage(live)) as player:
        await player.sees("0/8", "t Flip", "You may flip now: press t.")
        player.type_ahead(toy.WIN)
        await player.sees("Won in", "8/8")
        await player.press("escape")
        await player.sees("Host a race", "Ladder")


@pytest.mark.parametrize(("variant", "home"), [("freecell", "52/52"), ("spider-1suit", "104/104")])
async def test_a_game_is_won_by_keys_and_replayed(ada, variant, home):
    live = await ada.start(variant, deal=WINS[variant]["deal"])
    async with seat(ada, PlayPage(live)) as player:
        for move in WINS[variant]["moves"]:
            await player.play(move)
        await player.sees("Won in", home)
    async with seat(ada, ReplayPage(await ada.record(live.id))) as viewer:
        await viewer.press("end")
        await viewer.sees(home, "matches its commitment")


async def test_the_lobby_deals_by_number_and_a_key_twice_uses_a_free_cell(ada):
    async with seat(ada, LobbyPage()) as player:
        await player.sees("FreeCell by number…", "Spider…", "Host a race…")
        await player.press(*["down"] * 4, "enter")
        await player.sees("Deal number")
        await player.press("0", "enter")
        await player.sees("deals go from 1 to")
        await player.press("1", "enter")
        await player.sees("Hint")
        await player.press("1", "1")
        await until(lambda: player.page.game.piles["c1"] == ["6S"])


async def test_a_run_too_long_to_move_is_refused_with_the_reason(ada):
    live = await ada.start("freecell", number=1)
    line = cases("freecell-wins")[0]["moves"]
    run = next(move for move in line if "x" in move)
    for move in line[: line.index(run)]:
        await live.play(move)
    while run in live.state.legal:
        spare = (one for one in map(transfer, live.state.legal) if one.source not in run)
        await live.play(str(next(one for one in spare if one.target.startswith("c"))))
    async with seat(ada, PlayPage(live)) as player:
        player.type_ahead([run])
        await player.sees("That run has 3 cards, and only")


async def test_the_host_form_offers_each_games_levels_and_numbers(club):
    async with seat(await club.client(), LobbyPage()) as host:
        await host.press("end", "enter")
        await host.sees("Draw three", "Create the race")
        assert "Number" not in host.text()
        host.page.query_one("#family").value = "Spider"
        await host.sees("One suit")
        host.page.query_one("#family").value = "FreeCell"
        await host.sees("Number, if any")
        assert "Level" not in host.text()
        host.page.query_one("#number").focus()
        await host.press("1", "enter")
        await host.sees("FreeCell · ", "supplied deal")
        await host.press("s")
        await host.sees("Get ready")
        await club.set_time(host.page.live.state.starts_at)
        await host.sees("Time left")
        assert host.page.game.piles["t1"][0] == "JD"


async def test_a_race_of_spider_shows_progress_before_any_card_is_home(club):
    ada, visitor = await club.client(), await club.client(guest=True)
    race = await ada.create_race(SPIDER["variant"], deal=SPIDER["deal"], boards="sealed")
    await race.join()
    await race.start()
    await club.set_time(race.state.starts_at)
    game = await race.game()
    for move in SPIDER["moves"][:5]:
        await game.play(move)
    you = await race.standing()
    assert you.progress > you.home == 0
    async with seat(visitor, RacePage(await visitor.race(race.id))) as viewer:
        await viewer.sees("In order", f"· {you.progress:3} ")
    async with seat(visitor, await page_to_watch(visitor, game.id)) as viewer:
        await viewer.sees(f"{you.progress} cards in order", "·····")
