"""Redo follows from the log alone, so every copy of a game agrees on it."""

from functools import reduce
from itertools import count
from random import Random

import pytest

from kibitz_games import IllegalMove, Solitaire
from kibitz_protocol import fold
from kibitz_protocol.events import MOST_REDOS
from kibitz_server.clock import DAY_MS
from tests.store.test_packing import lap, rows
from tests.support.cases import DEAD, WINS
from tests.support.club import LocalClub


class Model:
    """A line of moves and a place in it, as an editor keeps its history."""

    def __init__(self):
        self.line, self.place = [], 0

    @property
    def redo(self):
        return self.line[self.place :]

    def play(self, move):
        if self.redo[:1] != [move]:
            self.line[self.place :] = [move]
        self.place += 1


@pytest.mark.parametrize(("seed", "case"), [*zip(count(), WINS.values())], ids=WINS)
async def test_the_server_the_fold_and_an_offline_game_agree_with_a_model(club, seed, case):
    dice, model, ada = Random(seed), Model(), await club.player()
    game, offline = await ada.start(case), Solitaire(case["variant"], deal=case["deal"])
    redone = [False]
    """For each event, whether it played the move that was next to be redone."""
    for step in range(90):
        seq, luck = len(redone), dice.random()
        if model.place and (luck < 0.4 or not offline.legal):
            await ada.ok("undo", game=game, seq=seq)
            offline.undo()
            model.place -= 1
            redone.append(False)
        elif luck < 0.65 and not model.redo:
            reply = await ada.refused("illegal_move", "redo", game=game, seq=seq)
            assert reply["reason"] == "nothing_to_redo"
            with pytest.raises(IllegalMove):
                offline.redo()
        else:
            if luck < 0.65:
                move = model.redo[0]
                await ada.ok("redo", game=game, seq=seq)
                offline.redo()
            else:
                move = dice.choice(offline.legal)
                await ada.ok("move", game=game, seq=seq, move=move)
                offline.play(move)
            assert (ada.events(game)[-1]["kind"], ada.events(game)[-1]["move"]) == ("moved", move)
            redone.append(model.redo[:1] == [move])
            model.play(move)
        if step == 45:
            await club.restart()
            ada = await club.player(token=ada.token)
        served = (await ada.ok("watch", game=game))["game"]
        assert served["redo"] == offline.game.redo == model.redo
        assert (served["piles"], served["moves"]) == (offline.game.piles, offline.game.moves)
        assert reduce(fold, offline.history, None).redo == model.redo

    assert any(redone)
    for seq, was_redo in enumerate(redone[1:], 1):
        reply = await ada.ask("redo", game=game, seq=seq)
        assert (reply["type"], reply["seq"]) == (
            ("ok", seq + 1) if was_redo else ("error", len(redone))
        )


async def test_it_outlasts_packing_and_is_still_played_once(any_club):
    club, ada = any_club, await any_club.player()
    game = await ada.start(DEAD)
    await ada.play(game, ["draw"] * 3)
    for seq, kind in enumerate(["undo", "undo", "redo"], 4):
        await ada.ok(kind, game=game, seq=seq)

    async def packed():
        club.clock.now += 2 * DAY_MS
        await lap(club)
        assert not await rows(club.inside.database)
        await club.restart()
        again = await club.player(token=ada.token)
        assert (await again.ok("redo", game=game, seq=6))["seq"] == 7
        return again

    ada = await packed()
    await ada.refused("stale", "redo", game=game, seq=3)
    assert (await ada.ok("watch", game=game))["game"]["redo"] == ["draw"]
    await ada.ok("redo", game=game, seq=7)
    await ada.ok("undo", game=game, seq=8)
    await ada.ok("resign", game=game)
    assert (await ada.ok("watch", game=game))["game"]["redo"] == []
    await (await packed()).refused("game_over", "redo", game=game, seq=3)


async def test_it_is_refused_as_undo_is(sqlite_url):
    async with LocalClub(sqlite_url, max_events=3) as club:
        ada, bo = await club.player(), await club.player()
        game, strict = await ada.start(DEAD), await ada.start(DEAD, undo=False)
        assert (await ada.refused("forbidden", "redo", game=strict, seq=1))["reason"] == "undo_off"
        await ada.ok("undo", game=game, seq=await ada.play(game, ["draw"]))
        await bo.refused("forbidden", "redo", game=game, seq=3)
        await ada.refused("stale", "redo", game=game, seq=10**9)
        await ada.refused("limit", "redo", id="a", game=game, seq=3)
        reply = await ada.refused("stale", "redo", game=game, seq=3, after="a")
        assert reply["reason"] == "after_refused"


def test_only_the_latest_undone_moves_are_kept():
    game = Solitaire(deal=DEAD["deal"])
    for step in (lambda: game.play("draw"), game.undo):
        for _ in range(MOST_REDOS + 1):
            step()
    assert len(game.game.redo) == MOST_REDOS
