"""Dealing the next game: the same deal again, from any point, or a new one on the same terms."""

from kibitz_protocol import Game, Race, Record
from kibitz_protocol.errors import Sealed, WrongState

from ..client import Client, audience_within
from ..game import LiveGame


def may_undo(game: Game) -> bool:
    """Whether there is a move to take back.

    Every event after the deal is a move or an undo, so `seq - 1 - moves` is the number of undos.
    """
    return game.undo and not game.outcome and game.moves > game.seq - 1 - game.moves


async def practice_audience(client: Client, game: Game) -> str | None:
    """Practice isn't listed in the lobby, and that of a private game is private."""
    return await audience_within(client, "nobody" if game.audience == "nobody" else "link")


async def practise(client: Client, record: Record, moves: str | None = None) -> LiveGame:
    if record.reveal is None:
        raise Sealed("The deal isn't revealed until the game, or its race, is over.")
    game = record.game
    audience = await practice_audience(client, game)
    return await client.start(game.variant, deal=record.reveal.deal, audience=audience, moves=moves)


async def practise_race(client: Client, race: Race) -> LiveGame:
    if not (reveal := (await client.standings(race.id, limit=1)).reveal):
        raise WrongState("The deal isn't revealed yet.")
    audience = await audience_within(client, race.audience)
    return await client.start(race.variant, deal=reveal.deal, audience=audience)


async def redeal(client: Client, live: LiveGame, *, same: bool, winnable: bool = False) -> LiveGame:
    """A game in play is resigned first. A new deal is proven if that one was, or if `winnable`."""
    if not live.over:
        await live.resign()
    if same:
        return await practise(client, await client.record(live.id))
    game = live.state
    winnable = winnable or (game.winnable and not game.custom)
    audience = await audience_within(client, game.audience)
    return await client.start(game.variant, winnable=winnable, undo=game.undo, audience=audience)
