"""The ways on from a game: its deal again, from any point, or another like it."""

from kibitz_protocol import Game, Record
from kibitz_protocol.errors import Sealed

from .client import Client
from .game import LiveGame


def may_undo(game: Game) -> bool:
    """Each event after the deal is a move or takes one back, and `moves` counts the first kind."""
    return game.undo and not game.outcome and game.moves > game.seq - 1 - game.moves


async def practise(client: Client, record: Record, moves: str | None = None) -> LiveGame:
    """Practice isn't listed in the lobby, and that of a private game is private."""
    if record.reveal is None:
        raise Sealed("The deal isn't revealed until the game, or its race, is over.")
    game = record.game
    audience = "nobody" if game.audience == "nobody" else "link"
    return await client.start(game.variant, deal=record.reveal.deal, audience=audience, moves=moves)


async def redeal(client: Client, live: LiveGame, *, same: bool) -> LiveGame:
    """A game in play is resigned first."""
    if not live.over:
        await live.resign()
    if same:
        return await practise(client, await client.record(live.id))
    game = live.state
    winnable = bool(game.winnable) and not game.custom
    return await client.start(
        game.variant, winnable=winnable, undo=game.undo, audience=game.audience
    )
