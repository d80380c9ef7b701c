"""A game that is only registered plays through the server and the library."""

from kibitz_games import Solitaire
from kibitz_server.games.verify import verify
from tests.support import toy


async def test_a_registered_game_is_played_recorded_and_verified(club, monkeypatch):
    toy.register(monkeypatch)
    ada = await club.client()
    assert [(one.id, one.cards) for one in await ada.variants()][-1] == ("ladder", 8)
    game, offline = await ada.start("ladder", deal=toy.DEAL), Solitaire("ladder", deal=toy.DEAL)
    assert (game.state.piles["t1"], game.state.obvious[0]) == (["??"] * 3 + ["AH"], "t1-f1")
    for move in toy.WIN:
        await game.play(move)
        offline.play(move)
    assert verify((await club.get(f"/api/games/{game.id}")).body).outcome == "won"
    assert offline.won
