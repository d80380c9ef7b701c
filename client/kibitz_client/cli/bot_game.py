"""One game, played by a bot."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Protocol

from kibitz_protocol import Event, Game
from kibitz_protocol.errors import BadRequest, GameOver, IllegalMove, KibitzError, LimitReached

from ..game import LiveGame
from ..shared import words
from .output import say, warn
from .session import Session


class Chooser(Protocol):
    """What chooses a bot's moves. A bot that has none follows the server's hints."""

    wants_history: bool

    async def ask(self, game: Game, history: Callable[[], list[Event]]) -> str | None: ...


async def play_game(session: Session, live: LiveGame, choose: Chooser | None, delay: float) -> None:
    player = words.name_of(live.state.player)
    say(f"{player} plays {live.state.variant}: {session.link('game', live.id)}")
    with contextlib.suppress(GameOver):  # Time ran out.
        try:
            while not live.over:
                await asyncio.sleep(delay)
                setbacks = live.setbacks
                if choose and choose.wants_history and 1 not in live._events:
                    await session.client.watch(live.id, since=0)
                try:
                    await _step(live, choose)
                except KibitzError:
                    if live.setbacks == setbacks:
                        raise
        except LimitReached as limit:
            warn(limit.message)
            await live.resign()
    say(words.ending(live.state))


async def _step(live: LiveGame, choose: Chooser | None) -> None:
    def history() -> list[Event]:
        return [live._events[seq] for seq in range(1, game.seq + 1)]

    game = live.state
    if game.finishable:
        await live.finish()
        return
    move = None if game.stuck else await (choose.ask(game, history) if choose else live.hint())
    if live.state.seq < game.seq:  # It was set back meanwhile.
        return
    if move is None and not (choose or game.stuck):
        warn(f"{words.NO_WAY_FORWARD} It resigns.")
    try:
        await (
            live.resign() if move is None else live.undo() if move == "undo" else live.play(move)
        )
    except (BadRequest, IllegalMove) as refusal:
        raise KibitzError(f"The strategy chose {move!r}. {refusal.message}") from None
