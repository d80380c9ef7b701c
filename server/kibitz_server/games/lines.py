"""A whole line of moves played at once, without holding up anybody else's."""

import asyncio
import time
from typing import NamedTuple

from kibitz_protocol import Player
from kibitz_protocol.errors import IllegalMove

from ..store.rows import GameRow, Secret
from . import log
from .log import State

SLICE_SECONDS = 0.001
SHOWN_PACE_MS = 700
_SOLVER = Player(id="", name="Solution", bot=True)


class Played(NamedTuple):
    """Where a line ends, every event from the deal, and the CPU time that it took."""

    state: State
    events: list[bytes]
    seconds: float


async def play(row: GameRow, moves: list[str], pace_ms: int = 0) -> Played:
    """Raises IllegalMove, naming the move's place."""
    state, spent, began = log.dealt(row), 0.0, time.thread_time()
    events = [log.encoded(state.last)]
    for place, move in enumerate(moves, 1):
        try:
            if state.ended:
                raise IllegalMove("The game is over by then.")
            state, more = log.move(state, move, row.started_at + pace_ms * place)
        except IllegalMove as refusal:
            raise IllegalMove(f"Move {place}, {move}: {refusal.message}") from None
        events += map(log.encoded, more)
        if (taken := time.thread_time() - began) > SLICE_SECONDS:
            await asyncio.sleep(0)
            spent, began = spent + taken, time.thread_time()
    return Played(state, events, spent + time.thread_time() - began)


async def shown(variant: str, secret: Secret, moves: list[str]) -> Played:
    """A line as a game that nobody played, and that is stored nowhere."""
    row = GameRow(
        **vars(secret.reveal()),
        id="solution",
        player=_SOLVER,
        variant=variant,
        audience="nobody",
        custom=True,
        undo=True,
        started_at=0,
    )
    return await play(row, moves, SHOWN_PACE_MS)
