"""Commands about games: play, variants, watch and games."""

from collections.abc import Awaitable, Callable
from typing import Any

import click

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, NotFound, Sealed

from ..client import Client
from ..game import LiveGame
from ..shared import words
from ..shared.channel import sealed_progress
from ..shared.subjects import Watching
from . import challenges, tournaments
from .find_player import find_player, is_link, player_with_id
from .groups import kibitz
from .notice_lines import mention_unread
from .options import Options, Target, command, number_option, off_switch
from .output import say, warn
from .prompt import Prompt
from .race_entry import join_and_play
from .races import watch_contest
from .screen import fill_screen
from .session import Session, open_session
from .watch_lines import follow_channel, follow_game


@command(kibitz)
@click.argument("variant", required=False)
@click.option(
    "--deal",
    metavar="CARDS",
    help="Play these cards, in the order they are dealt, or a layout with one pile to a line.",
)
@number_option
@click.option("--moves", metavar="LINE", help="Start after these moves. Needs --deal or --number.")
@click.option("--winnable", is_flag=True, help="Play a deal that is proven winnable.")
@off_switch("--no-undo", "undo", "Play without undo.")
@click.option(
    "--audience",
    type=click.Choice(list(words.AUDIENCES)),
    help="Who may watch this game. Default: as `kibitz preferences` says.",
)
@click.option("--resume", is_flag=True, help="Go on with an unfinished game.")
@click.option("--strict", is_flag=True, help="In line mode, stop with status 1 at a refused move.")
async def play(
    options: Options, variant: str | None, resume: bool, strict: bool, **terms: Any
) -> None:
    """Play a game: klondike, or another that `kibitz variants` lists.

    With --resume, go on with your latest unfinished game, or give its id or link in place of
    VARIANT. With a tournament's link, join it and play its rounds. With a link to /beat/, play
    that game's deal. In line mode, moves are read from standard input.
    """
    options.strict = strict
    supplied = terms["deal"] is not None or terms["number"]
    if terms["moves"] is not None and not supplied:
        raise click.UsageError("--moves needs --deal or --number.")
    resume = resume or "/" in (variant or "")
    if resume and (supplied or terms["winnable"] or not terms["undo"] or terms["audience"]):
        raise click.UsageError("A resumed game or a link has its own deal, undo and audience.")
    target = options.locate(variant, "game", "tournament", "beat") if resume and variant else None
    if target and target.kind == "tournament":
        return await tournaments.play(options, target.id)
    async with open_session(options, playing=not resume) as session:
        if target and target.kind == "beat":
            return await challenges.play_against(session, target)
        if resume:
            live = await _unfinished(session, target.id if target else None)
        else:
            live = await session.start(variant or "klondike", **terms)
        if live.state.race:
            await join_and_play(session, await session.client.race(live.state.race, top=0))
        elif options.full_screen:
            await fill_screen(session, live)
        else:
            await Prompt(session, live).play()
            await mention_unread(session)


async def _unfinished(session: Session, wanted: str | None) -> LiveGame:
    client = session.client
    if wanted is None:
        unfinished, _ = await client.unfinished()
        if not unfinished:
            raise NotFound("You have no unfinished game. Start one with: kibitz play")
        wanted = unfinished[0]
    live = await client.watch(wanted)
    if not client.player or live.state.player.id != client.player.id:
        link = session.link("game", live.id)
        raise Forbidden(f"That game isn't yours. Watch it with: kibitz watch {link}")
    return live


@command(kibitz)
async def variants(options: Options) -> None:
    """List the games that the server offers."""
    async with open_session(options) as session:
        for variant in await session.client.variants():
            say(f"{variant.id}: {variant.name}" + " (takes --number)" * variant.numbered)


@command(kibitz)
@click.argument("game", required=False)
@click.option(
    "--player", metavar="PLAYER", help="Go from one of this player's public games to the next."
)
async def watch(options: Options, game: str | None, player: str | None) -> None:
    """Watch a game by its id or link, a race, tournament or player by link, or the featured game.

    PLAYER is an id, a name, or a link to a profile or to its /tv. Their channel waits between
    games, and goes on until you stop it.
    """
    if player is not None:
        if game is not None:
            raise click.UsageError("Give a GAME or --player, not both. Quote a name with spaces.")
        if not player.strip():
            raise click.UsageError("--player needs an id, a name or a link.")
        if not is_link(player):
            return await _watch_player(options, player.strip(), find_player)
        target: Target | None = options.locate(player, "player")
    else:
        kinds = "game", "race", "daily", "tournament", "player"
        target = options.locate(game, *kinds) if game is not None else None
    if target and target.kind == "player":
        return await _watch_player(options, target.id, player_with_id)
    if target and target.kind != "game":
        return await watch_contest(options, target)
    async with open_session(options) as session:
        if options.full_screen:
            return await fill_screen(session, Watching(target.id if target else None))
        game_id = target.id if target else await _featured(session)
        try:
            live = await session.client.watch(game_id)
        except Sealed as refusal:
            progress = await sealed_progress(session.client, game_id, await session.variants())
            raise Sealed(f"{words.why_sealed(refusal)} {progress}") from None
        await follow_game(session, live)


async def _watch_player(
    options: Options, typed: str, find: Callable[[Client, str], Awaitable[Player]]
) -> None:
    async with open_session(options) as session:
        player = await find(session.client, typed)
        await (fill_screen if options.full_screen else follow_channel)(session, player)


async def _featured(session: Session) -> str:
    updates = session.client.lobby_updates(top=0)
    if not (featured := (await anext(updates)).featured):
        warn("Nobody is playing yet. Waiting for a game to start.")
    while not featured:
        featured = (await anext(updates)).featured
    return featured
