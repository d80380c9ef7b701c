"""Watching in line mode: a game with its odds, or a player's channel."""

import asyncio
import contextlib

from kibitz_protocol import Moved, Player
from kibitz_protocol.errors import KibitzError

from ..game import LiveGame
from ..shared import commentary, words
from ..shared.channel import Tuner, sealed_news, tuned_to, waiting_news
from . import lines
from .output import NewLines, say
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


async def follow_channel(session: Session, player: Player) -> None:
    """Tell each of the player's public games, until the command is stopped."""
    say(f"The channel of {words.name_of(player)}: {session.link('player', player.id)}/tv")
    report = NewLines()
    async with tuned_to(session.client, player, await session.variants()) as tuner:
        while True:
            scene = await tuner.next_scene()
            if scene.live:
                report = NewLines()
                await _follow_while_on(session, tuner, scene.live)
            elif scene.why_sealed:
                news = sealed_news(scene.player, session.link("race", str(scene.race)))
                report.say([news, scene.why_sealed, scene.progress])
            else:
                report.say(waiting_news(scene.player))


async def _follow_while_on(session: Session, tuner: Tuner, live: LiveGame) -> None:
    following = asyncio.create_task(follow_game(session, live))
    leaving = asyncio.create_task(tuner.moved_on())
    try:
        await asyncio.wait([following, leaving], return_when=asyncio.FIRST_COMPLETED)
        if following.done() or live.over or live._failure:
            await following
        else:
            say(f"{words.name_of(live.state.player)} has left that game unfinished.")
    except KibitzError as error:  # The game is lost to this viewer, but the channel goes on.
        say(error.message)
    finally:
        following.cancel()
        leaving.cancel()
    with contextlib.suppress(KibitzError):
        await live.close()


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
