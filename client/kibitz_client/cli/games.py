"""Commands about games: play, variants, watch and games."""

import click

from kibitz_protocol.errors import Forbidden, NotFound, Sealed
from kibitz_protocol.notation import count

from ..game import LiveGame
from ..shared import words
from ..shared.subjects import Watching
from . import lines, racing, tournaments
from .options import Options, command, number_option
from .output import say, warn
from .prompt import Prompt
from .screen import fill_screen
from .session import Session, dealing, session
from .spectating import follow_game


@command
@click.argument("variant", required=False)
@click.option(
    "--deal",
    metavar="CARDS",
    help="Play these cards, in the order they are dealt, or a layout with one pile to a line.",
)
@number_option
@click.option("--moves", metavar="LINE", help="Start after these moves. Needs --deal or --number.")
@click.option("--winnable", is_flag=True, help="Play a deal that is proven winnable.")
@click.option("--no-undo", is_flag=True, help="Play without undo.")
@click.option(
    "--audience",
    type=click.Choice(["public", "link", "nobody"]),
    help="Who may watch this game. Default: as `kibitz preferences` says.",
)
@click.option("--resume", is_flag=True, help="Go on with an unfinished game.")
@click.option("--strict", is_flag=True, help="In line mode, stop with status 1 at a refused move.")
async def play(
    options: Options,
    variant: str | None,
    deal: str | None,
    number: int | None,
    moves: str | None,
    winnable: bool,
    no_undo: bool,
    audience: str | None,
    resume: bool,
    strict: bool,
) -> None:
    """Play a game: klondike, or another that `kibitz variants` lists.

    With --resume, go on with your latest unfinished game, or give its id or link in place of
    VARIANT. With a tournament's link, join it and play its rounds. In line mode, moves are
    read from standard input.
    """
    options.strict = strict
    if moves is not None and deal is None and not number:
        raise click.UsageError("--moves needs --deal or --number.")
    resume = resume or "/" in (variant or "")
    if resume and (deal is not None or number or winnable or no_undo or audience):
        raise click.UsageError("A resumed game keeps the deal, undo and audience that it has.")
    target = options.locate(variant, "game", "tournament") if resume and variant else None
    if target and target.kind == "tournament":
        return await tournaments.play(options, target.id)
    async with session(options, playing=not resume) as opened:
        if resume:
            live = await _unfinished(opened, target.id if target else None)
        else:
            start = opened.client.start(
                variant or "klondike",
                deal=deal,
                number=number,
                moves=moves,
                winnable=winnable,
                undo=not no_undo,
                audience=audience,
            )
            live = await (dealing(start) if winnable else start)
        if live.state.race:
            await racing.enter(options, opened, await opened.client.race(live.state.race, top=0))
        elif options.full_screen:
            await fill_screen(opened, live)
        else:
            await Prompt(opened, live, strict=strict).play()


async def _unfinished(opened: Session, wanted: str | None) -> LiveGame:
    client = opened.client
    if wanted is None:
        unfinished, _ = await client.unfinished()
        if not unfinished:
            raise NotFound("You have no unfinished game. Start one with: kibitz play")
        wanted = unfinished[0]
    live = await client.watch(wanted)
    if not client.player or live.state.player.id != client.player.id:
        link = opened.link("game", live.id)
        raise Forbidden(f"That game isn't yours. Watch it with: kibitz watch {link}")
    return live


@command
async def variants(options: Options) -> None:
    """List the games that the server offers."""
    async with session(options) as opened:
        for variant in await opened.client.variants():
            say(f"{variant.id}: {variant.name}" + " (takes --number)" * variant.numbered)


@command
@click.argument("game", required=False)
async def watch(options: Options, game: str | None) -> None:
    """Watch a game by its id or link, a race or tournament by its link, or the featured game."""
    kinds = "game", "race", "daily", "tournament"
    target = options.locate(game, *kinds) if game is not None else None
    if target and target.kind == "tournament":
        return await tournaments.watch(options, target.id)
    async with session(options) as opened:
        if target and target.kind != "game":
            await racing.spectate(options, opened, await racing.find(opened, target))
        elif options.full_screen:
            await fill_screen(opened, Watching(target.id if target else None))
        else:
            game_id = target.id if target else await _featured(opened)
            try:
                live = await opened.client.watch(game_id)
            except Sealed:
                progress = words.progress(await opened.client.splits(game_id))
                raise Sealed(f"{words.SEALED} {progress}") from None
            await follow_game(opened, live)


async def _featured(opened: Session) -> str:
    updates = opened.client.lobby_updates(top=0)
    if not (featured := (await anext(updates)).featured):
        warn("Nobody is playing yet. Waiting for a game to start.")
    while not featured:
        featured = (await anext(updates)).featured
    return featured


async def lobby(options: Options) -> None:
    async with session(options) as opened:
        if options.full_screen:
            await fill_screen(opened, None)
        else:
            await _list_lobby(opened)


@command
async def games(options: Options) -> None:
    """List the live games and races."""
    async with session(options) as opened:
        await _list_lobby(opened)


async def _list_lobby(opened: Session) -> None:
    listing = await opened.client.lobby()
    if not listing.games:
        say("Nobody is playing. Start a game with: kibitz play")
    for game in listing.games:
        counts = f"{game.home} home, {count(game.moves, 'move')}, {game.watchers} watching"
        featured = ", featured" if game.id == listing.featured else ""
        link = opened.link("game", game.id)
        say(f"{link}  {game.variant}, {counts}{featured}: {words.who(game.player)}")
    for race in listing.races:
        lines.list_race(race, opened.link("race", race.id))
