"""Watching a game in line mode, with its odds."""

import asyncio
import contextlib

from kibitz_protocol import Moved
from kibitz_protocol.errors import KibitzError

from ..game import LiveGame
from ..shared import commentary
from . import lines
from .output import say
from .session import Session


async def follow_game(session: Session, live: LiveGame) -> None:
    game = live.state
    layout = (await session.variant(game.variant)).layout
    lines.introduce(game, session.link("game", live.id))
    odds = asyncio.create_task(_show_odds(live))
    try:
        async for event in live.events(game.seq):
            before, game = game, lines.show_event(game, event)
            if isinstance(event, Moved) and (news := commentary.of_move(before, game, layout)):
                say(news)
    finally:
        odds.cancel()


async def _show_odds(live: LiveGame) -> None:
    shown: float | None = None
    with contextlib.suppress(KibitzError, BrokenPipeError):  # The game can be followed without.
        gallery = await live.gallery()
        async for state in gallery.updates():
            odds = commentary.percent(state.odds)
            if not live.over and (shown is None or odds != commentary.percent(shown)):
                swing = "" if shown is None else commentary.of_odds(shown, state.odds)
                say(f"Odds: {odds}. {swing}".strip())
                shown = state.odds
