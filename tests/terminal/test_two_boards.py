"""Two boards of a race side by side."""

from kibitz_client.shared.subjects import RaceShow
from kibitz_client.terminal import pair
from kibitz_client.terminal.app import first_page
from kibitz_client.terminal.board import Board
from kibitz_client.terminal.gallery import Calls
from kibitz_client.terminal.watch import WatchPage
from tests.support.cases import WIN, WINS
from tests.support.process import until
from tests.terminal.seat import seat

SPIDER = next(case for variant, case in WINS.items() if variant.startswith("spider"))


async def running_race(club, case, names, boards="open"):
    players = [await club.client(name=name) for name in names]
    race = await players[0].create_race(case["variant"], deal=case["deal"], boards=boards)
    seats = [await player.race(race.id) for player in players]
    for taken in seats:
        await taken.join()
    await race.start()
    await club.set_time(race.state.starts_at)
    return race, players, [await taken.game() for taken in seats]


def on_show(viewer):
    """The game on each board that is in view, from left to right."""
    return [one._game for one in viewer.page.query(Board) if one.parent.display]


async def shows(viewer, *games):
    await until(lambda: on_show(viewer) == [game.state for game in games])


def plates(viewer):
    return " ".join(viewer.text().splitlines()[1].split())


async def test_a_wide_window_shows_two_boards_and_a_narrow_one_shows_one(club):
    race, _, (ada, bo, cy) = await running_race(club, WIN, ["Ada", "[/b][red]Bo", "Cy"])
    for game, home in ((ada, 2), (bo, 1)):
        while game.state.home < home:
            await game.play(WIN["moves"][game.state.moves])
    await race.standing()
    guest = await club.client(guest=True)
    async with seat(guest, await first_page(guest, RaceShow(await guest.race(race.id)))) as viewer:
        await viewer.sees("Watching Ada live. Two boards need 105 columns.")
        await shows(viewer, ada)
        await viewer.pilot.resize_terminal(120, 24)
        await shows(viewer, ada, bo)
        await until(lambda: bo.watchers)
        await until(lambda: "1 Ada Home 2" in plates(viewer))
        await until(lambda: "2 [/b][red]Bo Home 1" in plates(viewer))

        viewer.app.simulate_key("o")
        await shows(viewer, ada, cy)
        await until(lambda: not bo.watchers)
        viewer.app.simulate_key("tab")
        await shows(viewer, cy, ada)
        for game in (cy, ada):  # Neither was let go with the page that showed it before.
            await game.play("draw")
        await shows(viewer, cy, ada)
        await ada.resign()
        await viewer.sees("Resigned after")
        viewer.app.simulate_key("n")
        await shows(viewer, bo, ada)

        await viewer.pilot.resize_terminal(104, 24)
        await shows(viewer, bo)
        await viewer.sees("Two boards need")


async def test_spider_is_ranked_by_its_own_figure_even_below_the_pushed_rows(club, monkeypatch):
    monkeypatch.setattr(pair, "POLL_SECONDS", 0.1)
    race, _, (ada, bo) = await running_race(club, SPIDER, ["Ada", "Bo"])
    for move in SPIDER["moves"][:5]:
        await ada.play(move)
    progress = (await race.standing()).progress
    assert progress > ada.state.home
    guest = await club.client(guest=True)
    page = WatchPage(await guest.watch(bo.id), await guest.race(race.id, top=1))
    async with seat(guest, page) as viewer:
        await viewer.sees("Two boards need 141 columns", "In order")
        await viewer.pilot.resize_terminal(141, 24)
        await until(lambda: "2 Bo In order" in plates(viewer))
        assert f"1 Ada In order {progress} " in plates(viewer)


async def test_a_sealed_board_is_not_shown_beside_your_own_until_the_race_ends(club):
    race, players, (ada, bo) = await running_race(club, WIN, ["Ada", "Bo"], "sealed")
    await race.standing()
    async with seat(players[0], page := WatchPage(ada, race)) as viewer:
        await viewer.pilot.resize_terminal(120, 24)
        await until(lambda: page._pair.second is None)
        assert on_show(viewer) == [ada.state]
        await race.end()
        await until(lambda: ada.over and bo.over)
        await shows(viewer, ada, bo)


async def test_calls_read_alike(club):
    ada = await club.client()
    layouts = {variant.id: variant.layout for variant in await ada.variants()}
    game = (await ada.start("freecell", number=1)).state
    game.piles.update(t1=["AC"], t2=["7H"], t3=["8S"], t4=[])
    calls = Calls(layouts["freecell"], [])
    names = [calls.name(move, game) for move in ("t1-f1", "t2-t3", "t2-t4", "t2-c1")]
    assert names == ["A♣ home", "7♥ on 8♠", "7♥ to a space", "7♥ to a cell"]
