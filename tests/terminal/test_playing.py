import pytest

from kibitz_client import connect
from kibitz_client.terminal.play import PlayPage
from kibitz_protocol.notation import transfer
from tests.support.cases import DEAD, WIN, WINS
from tests.support.process import until
from tests.terminal.seat import seat


@pytest.mark.parametrize("variant", ["klondike", "lockout"])
async def test_a_whole_game_is_won_by_keys_typed_ahead(ada, variant):
    moves = WINS[variant]["moves"]
    live = await ada.start(variant, deal=WINS[variant]["deal"])
    async with seat(ada, PlayPage(live)) as player:
        for start in range(0, len(moves), 20):
            player.type_ahead(moves[start : start + 20])
            await until(lambda end=start + 20: live.state.moves == len(moves[:end]))
        await player.sees("Won in", "52/52")
    record = await ada.record(live.id)
    assert [event.move for event in record.events[1:-1]] == moves


async def test_the_mouse_drags_and_clicks(ada):
    live = await ada.start(deal=WIN["deal"])
    first_run = next(n for n, move in enumerate(WIN["moves"]) if "x" in move)
    line = WIN["moves"][: first_run + 1]
    for move in line[:-4]:
        await live.play(move)
    async with seat(ada, PlayPage(live)) as player:
        for left, move in zip((3, 2, 1, 0), line[-4:], strict=True):
            if (parts := transfer(move)) is None:
                await player.pilot.click(offset=player.spot("stock"))
            elif left % 2:
                await player.pilot.click(offset=player.spot(parts.source, parts.size))
                await player.pilot.click(offset=player.spot(parts.target))
            else:
                await player.pilot.mouse_down(offset=player.spot(parts.source, parts.size))
                await player.pilot.hover(offset=player.spot(parts.target))
                await player.pilot.mouse_up(offset=player.spot(parts.target))
            await until(lambda left=left: player.page.game.moves == len(line) - left)
    assert [event.move for event in (await ada.record(live.id)).events[1:]] == line


async def test_refusal_hint_undo_arrows_help_and_resigning(ada):
    live = await ada.start(deal=WIN["deal"])
    dealt, hinted = live.state, await live.hint()
    async with seat(ada, PlayPage(live)) as player:
        await player.press("1", "w")
        await player.sees("Only drawn cards go to the waste.")
        await player.press("h")
        await player.sees("Hint: ", "Enter plays it")
        await player.press("enter", "u")
        await until(lambda: live.state.seq == 3)
        assert live.state.piles == dealt.piles
        assert (await anext(live.events(1))).move == hinted
        await player.sees("U Redo")
        await player.press("U", "u")
        await until(lambda: live.state.seq == 5)
        assert (await anext(live.events(3))).move == hinted
        await player.press("down", "up", "enter")
        await until(lambda: live.state.piles["waste"])
        await player.press("question_mark")
        await player.sees("Same key twice", "Bring all 52 cards home")
        await player.press("escape", "r", "y")
        await player.sees("Resigned after")
        await player.press("n")
        await until(lambda: player.page.live.id != live.id)


async def test_the_game_is_finished_with_one_key(ada):
    live = await ada.start(deal=WIN["deal"])
    while not live.state.finishable:
        await live.play(WIN["moves"][live.state.moves])
    async with seat(ada, PlayPage(live)) as player:
        await player.sees("press g to finish")
        await player.press("g")
        await player.sees("Won in")


async def test_a_restart_shows_and_play_goes_on_until_no_moves_remain(club):
    async with connect(club.url) as client:
        live = await client.start(DEAD["variant"], deal=DEAD["deal"])
        async with seat(client, PlayPage(live)) as player:
            await club.stop()
            await player.sees("reconnecting")
            await player.press("space")
            await player.sees("Your game is safe")
            await club.start()
            await player.sees("online")
            await player.sees("Press a pile's key")
            player.type_ahead(["draw"] * 26)
            await player.sees("No moves remain")
