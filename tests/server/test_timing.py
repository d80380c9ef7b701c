"""Where a game's time went, and playing against a game that has ended."""

import pytest

from tests.races.conftest import Races
from tests.support.cases import WIN, WINS


class Sitting:
    """A game in which each action takes a second, unless it says otherwise."""

    def __init__(self, club, player, game):
        self.club, self.player, self.game, self.seq = club, player, game, 1

    async def do(self, *actions, seconds=1):
        for action in actions:
            self.club.clock.now += 1000 * seconds
            kind, fields = ("undo", {}) if action == "undo" else ("move", {"move": action})
            self.seq = (await self.player.ok(kind, game=self.game, seq=self.seq, **fields))["seq"]

    async def spent(self, what):
        found = (await self.club.json(f"/api/games/{self.game}/timing"))[what]
        longest = [(one["seq"], one["duration_ms"], one["count"]) for one in found["longest"]]
        return found["total_ms"], longest


async def sit(club, case=WIN):
    return Sitting(club, player := await club.player(), await player.start(case))


async def test_the_longest_pauses_are_found(club):
    sitting = await sit(club)
    for move, seconds in zip(WIN["moves"], [9, 2, 3, 30, 4, 5, 6, 1], strict=False):
        await sitting.do(move, seconds=seconds)
    total, longest = await sitting.spent("pauses")
    assert total == 57_000
    assert longest == [(4, 30_000, 0), (1, 9000, 0), (7, 6000, 0), (6, 5000, 0), (5, 4000, 0)]


async def test_an_undone_stretch_runs_from_a_position_until_the_return_to_it(club):
    sitting = await sit(club)
    await sitting.do("draw", "draw", "draw", "undo", "draw", "draw", "undo", "undo", "undo")
    await sitting.do("draw", "draw", "undo")
    assert await sitting.spent("undone") == (10_000, [(2, 8000, 4), (11, 2000, 1)])
    assert await sitting.spent("idle_passes") == (0, [])


@pytest.mark.parametrize(("variant", "draws"), [("klondike", 9), ("klondike-draw1", 25)])
async def test_passes_through_the_stock_that_move_nothing_are_counted(club, variant, draws):
    sitting = await sit(club, WINS[variant])
    await sitting.do(*["draw"] * (draws - 1))
    assert await sitting.spent("idle_passes") == (0, [])
    await sitting.do(*["draw"] * (draws + 3))
    assert await sitting.spent("idle_passes") == (2000 * draws, [(1, 2000 * draws, 2)])


@pytest.mark.parametrize("case", WINS.values(), ids=WINS)
async def test_a_steady_win_wastes_no_time(club, case):
    sitting = await sit(club, case)
    await sitting.player.play(sitting.game, case["moves"])
    for what in ("pauses", "undone", "idle_passes"):
        assert await sitting.spent(what) == (0, [])


async def test_an_ended_game_gives_its_deal_and_its_pace_to_play_against(any_club):
    sitting = await sit(any_club)
    path = f"/api/games/{sitting.game}/challenge"
    await sitting.do(*WIN["moves"][:-1])
    await any_club.json(path, sitting.player.token, status=403)
    await sitting.do(WIN["moves"][-1])
    found = await any_club.json(path)
    result = {"outcome": "won", "elapsed_ms": 1000 * len(WIN["moves"]), "assisted": False}
    assert found.items() >= (result | {"deal": WIN["deal"], "key": None, "home": 52}).items()
    assert found.items() >= (await any_club.json(f"/api/games/{sitting.game}/splits")).items()


async def test_a_game_that_began_part_way_through_is_an_assisted_challenge(club):
    ada, last = await club.player(), len(WIN["moves"])
    game = await ada.start(WIN, moves=" ".join(WIN["moves"][:-1]))
    club.clock.now += 60_000
    await ada.play(game, WIN["moves"][-1:], seq=last)
    assert (await club.json(f"/api/games/{game}/challenge"))["assisted"]


async def test_a_race_game_gives_no_challenge_until_the_race_is_over(club):
    ada, bo = await club.player(), await club.player()
    _, games = await Races(club).running(ada, bo, boards="open")
    await ada.ok("resign", game=games[0])
    await club.json(f"/api/games/{games[0]}/challenge", ada.token, status=403)
    await bo.ok("resign", game=games[1])
    await club.json(f"/api/games/{games[0]}/challenge")


async def test_a_private_games_challenge_needs_its_key_which_opens_nothing_else(club):
    ada, bo = await club.player(name="Ada"), await club.player()
    game = await ada.start(WIN, audience="nobody")
    await ada.ok("resign", game=game)
    key = (await club.json(f"/api/games/{game}/challenge", ada.token))["key"]
    assert (await club.json(f"/api/games/{game}/challenge?key={key}"))["audience"] == "nobody"
    for route in ("/challenge", "/challenge?key=%C3%A9", f"?key={key}", f"/timing?key={key}"):
        await club.json(f"/api/games/{game}{route}", bo.token, status=404)
    assert b"Ada" not in (await club.get(f"/beat/{game}")).body
    assert b"Beat Ada at Klondike" in (await club.get(f"/beat/{game}?key={key}")).body
