from dataclasses import replace
from functools import partial

from kibitz_client.terminal.chart import bars, odds_chart
from kibitz_client.terminal.play import PlayPage
from kibitz_client.terminal.race import RacePage
from kibitz_client.terminal.replay import ReplayPage
from kibitz_client.terminal.review import ReviewPage
from kibitz_server.store import reviews
from tests.client.positions import LOST
from tests.support.cases import WIN
from tests.support.process import until
from tests.terminal.seat import seat


def test_the_chart_has_the_odds_the_place_and_the_losing_move():
    assert bars([0, 0.5, 0.75, 1], 4, 2) == ["  ▄█", "▁███"]
    assert odds_chart([1, 1, 0, 0], 12, 1, 2).plain.splitlines()[-1] == "    ▲  ✗    "


async def test_a_result_leads_to_the_review_the_win_and_a_game_from_there(ada):
    live = await ada.start(deal=LOST["deal"], moves=" ".join(LOST["moves"][:13]), audience="nobody")
    before = live.state
    await live.play("draw")
    await live.undo()
    for move in LOST["moves"][13:]:
        await live.play(move)
    await live.resign()
    async with seat(ada, PlayPage(live)) as player:
        await player.sees("Private, practice", "Review it (e)")
        for _ in range(2):
            player.app.simulate_key("e")
        await player.sees("Lost at move 14", "Would have won:", "13/38", "▲ ✗", "the adviser")
        await player.press("w", "end")
        await player.sees("Solution · Klondike", "52/52")
        assert "Won in" not in player.text()
        await player.press("escape")
        assert [type(page) for page in player.app.screen_stack[1:]] == [PlayPage, ReviewPage]
        await player.press("p")
        await player.sees("Hint")
        game = player.page.game
    assert (game.piles, game.moves, game.audience) == (before.piles, 13, "nobody")
    assert len(await ada.games_of(ada.player.id)) == 2


async def test_an_undecided_review_leads_with_what_is_known(club, monkeypatch):
    ada = await club.client()
    live = await ada.start(deal=LOST["deal"], moves=" ".join(LOST["moves"]))
    await live.resign()
    undecided = replace(await ada.review(live.id), verdict="unknown", lost_after=None)
    await club.inside.database.write(partial(reviews.save, game=live.id, review=undecided, depth=1))
    monkeypatch.setattr(club.inside.reviews.deeper, "ask_for", lambda *_: True)
    async with seat(ada, PlayPage(live)) as player:
        await player.press("e")
        await player.sees("Still winnable at", "move 13", "From there:", "still going on")


async def test_a_replay_leads_to_the_review(ada, bo):
    live = await bo.start(deal=WIN["deal"], moves=" ".join(WIN["moves"]))
    async with seat(ada, ReplayPage(await ada.record(live.id))) as viewer:
        await viewer.press("e")
        await viewer.sees(f"Won in {len(WIN['moves'])} moves", "The odds were lowest")


async def test_a_finished_race_has_a_chart_and_a_solution(club):
    await club.stock(count=4)
    ada = await club.client(name="[b]Ada")
    race = await ada.create_race()
    await race.join()
    await race.start()
    await club.set_time(club.clock.now + 10_000)
    game = await race.game()
    for move in WIN["moves"]:
        club.clock.now += 1000
        await game.play(move)
    await until(lambda: race.state.over)
    async with seat(ada, RacePage(race)) as viewer:
        await viewer.sees("g Chart")
        await viewer.press("g")
        await viewer.sees("Cards home over time", "[b]Ada", "52 home", "▁▁", "██")
        await viewer.press("escape", "s")
        await viewer.sees("Solution · Klondike")
    assert len(await ada.games_of(ada.player.id)) == 1
