"""`kibitz bot`: play with a strategy function."""

import math
from functools import partial
from pathlib import Path
from typing import Any

import click

from kibitz_protocol.errors import Forbidden, GameOver, KibitzError, WrongState
from kibitz_protocol.notation import MAX_NAME_LENGTH

from ..race import LiveRace
from ..seek import DEFAULT_WAIT_MS
from ..shared import words
from ..shared.subjects import Seeking
from . import lines, race_entry, tournament_lines
from .bot_duels import BotDuels
from .bot_game import Chooser, play_game
from .groups import kibitz
from .options import Options, Target, command, number_option, wait_option
from .output import say, warn
from .session import Session, open_session
from .strategy import Strategy

NEEDS_HINTS = "a bot with no strategy only follows hints"
NOT_JOINED = "It hasn't joined. Give it one: kibitz bot file.py:function --race RACE"


@command(kibitz)
@click.argument("strategy", required=False)
@click.option("--variant", default="klondike", help="What to play. Default: klondike.")
@click.option("--games", type=click.IntRange(1), help="How many games to play. Default: 1.")
@click.option("--deal", metavar="CARDS", help="Play these cards.")
@number_option
@click.option("--winnable", is_flag=True, help="Play deals that are proven winnable.")
@click.option("--daily", is_flag=True, help="Play today's daily race.")
@click.option(
    "--race",
    metavar="RACE",
    help="Join this race, by its id or link; or a tournament, by its link.",
)
@click.option(
    "--duels",
    type=click.IntRange(1),
    metavar="N",
    help="Play this many duels against other bots, for a rating.",
)
@wait_option
@click.option(
    "--delay",
    type=click.FloatRange(0, 3600),
    default=0,
    metavar="SECONDS",
    help="Wait before each move, for the sake of spectators.",
)
@click.option(
    "--audience",
    type=click.Choice(list(words.AUDIENCES)),
    help="Who may watch these games. Default: as `kibitz preferences --bot NAME` says.",
)
@click.option("--offline", is_flag=True, help="Play here, with no server, and give the win rate.")
@click.option("--seed", metavar="S", help="Offline: the same seed gives the same deals.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Offline: processes to use. Default: 1.")
@click.option(
    "--json", is_flag=True, help="Offline: a line of JSON for each game, then the totals."
)
async def bot(
    options: Options,
    strategy: str | None,
    variant: str,
    games: int | None,
    daily: bool,
    race: str | None,
    duels: int | None,
    wait_ms: int | None,
    delay: float,
    offline: bool,
    seed: str | None,
    jobs: int | None,
    json: bool,
    **terms: Any,
) -> None:
    """Let a function play, as a bot player of its own.

    STRATEGY is module:function or file.py:function. The function, plain or async, gets the game
    and returns a move, or None to resign. With a parameter `history` it gets the game's events too.
    Without a strategy, the bot follows hints, which in a duel it works out for itself.
    """
    if wait_ms is not None and not duels:
        raise click.UsageError("--wait goes with --duels.")
    if offline:
        if daily or race is not None or duels or terms["winnable"] or delay or terms["audience"]:
            raise click.UsageError(
                "--daily, --race, --duels, --winnable, --delay and --audience need a server."
            )
        from .offline import Batch, run_batch  # It brings the rules, which are slow to import.

        batch = Batch(strategy, variant.strip().lower(), terms["deal"], terms["number"])
        return await run_batch(batch, games or 1, seed, jobs or 1, as_json=json)
    if seed is not None or jobs or json:
        raise click.UsageError("--seed, --jobs and --json go with --offline.")
    own_games = bool(games or terms["deal"] is not None or any(terms.values()))
    if daily + (race is not None) + bool(duels) + own_games > 1:
        raise click.UsageError(
            "Choose --daily, --race, --duels, or games (--games, --deal, --winnable)."
        )
    if math.isnan(delay):
        raise click.UsageError("--delay takes a number of seconds.")
    target = Target("daily", variant) if daily else None
    if race is not None:
        target = options.locate(race, "race", "daily", "tournament")
    choose = Strategy(strategy) if strategy else None
    name = options.name or (Path(strategy).name[-MAX_NAME_LENGTH:] if strategy else "Hint follower")
    async with open_session(options, playing=True, bot=name) as session:
        if duels:
            known = await session.variant(variant.strip().lower())
            seeking = Seeking(known.id, DEFAULT_WAIT_MS if wait_ms is None else wait_ms)
            return await _play_duels(session, seeking, duels, choose, delay)
        if target and target.kind == "tournament":
            return await _play_tournament(session, target.id, choose, delay)
        if target:
            live = await race_entry.find_race_to_join(session, target)
            if not (choose or live.state.hints):
                raise KibitzError(f"Hints are off in this race, and {NEEDS_HINTS}. {NOT_JOINED}")
            return await _play_race(session, live, choose, delay)
        won = 0
        for _ in range(games or 1):
            game = await session.start(variant, **terms)
            await play_game(session, game, choose, delay)
            won += game.state.outcome == "won"
        say(f"Won {won} of {games or 1}.")


async def _play_duels(
    session: Session, seeking: Seeking, duels: int, choose: Chooser | None, delay: float
) -> None:
    if choose is None:
        from .adviser import OwnHints  # It brings the rules, which a strategy may not need.

        choose = OwnHints()
    play = partial(play_game, session, choose=choose, delay=delay)
    await BotDuels(session, play).play(seeking, duels)


async def _play_tournament(
    session: Session, id_: str, choose: Strategy | None, delay: float
) -> None:
    live = await session.client.tournament(id_, top=10)
    if not (choose or all(race.hints or race.over for race in live.state.rounds)):
        raise KibitzError(f"Hints are off in a round, and {NEEDS_HINTS}. {NOT_JOINED}")
    await live.join()
    tournament_lines.introduce(live.state, session.link("tournament", live.id))
    async for race in live.rounds():
        say(f"{words.race_name(race.state)}: {session.link('race', race.id)}")
        try:
            if choose or race.state.hints:
                await _play_race(session, race, choose, delay)
            else:  # It resigns, so that the others needn't wait for its clock to run out.
                warn(f"Hints are off in this round, and {NEEDS_HINTS}. It resigns.")
                await (await race.game()).resign()
        except (Forbidden, GameOver, WrongState) as refusal:  # The next round may go better.
            warn(refusal.message)
        await race.close()
    tournament_lines.show_standings(live.state, live.you)


async def _play_race(
    session: Session, live: LiveRace, choose: Strategy | None, delay: float
) -> None:
    await live.join()
    await race_entry.play_out(session, live, lambda game: play_game(session, game, choose, delay))
    if you := await live.standing():
        say(words.standing(you, live.state, await session.variant(live.state.variant)))
    lines.show_remarks(session, live)
