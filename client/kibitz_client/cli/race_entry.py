"""Finding, watching and playing a race, for whichever command needs to."""

import asyncio
from collections.abc import Awaitable, Callable

from kibitz_protocol import Race
from kibitz_protocol.errors import NotFound, WrongState
from kibitz_protocol.notation import count

from ..duels import is_duel
from ..game import LiveGame
from ..race import LiveRace
from ..rounds import closed
from ..shared import confirming, duel_words, words
from ..shared.lookup import latest_rematch, who_started
from ..shared.notices import read_result_of
from ..shared.rival import catch_up_with_result
from ..shared.schedule import when
from ..shared.subjects import RaceShow, Seeking
from . import duel_lines, lines
from .keyboard import agrees, interactive
from .options import Target
from .output import NewLines, say, warn
from .prompt import Prompt
from .review_lines import new_deal
from .screen import fill_screen
from .session import Session, with_deal_notice, with_notice

ROWS_SHOWN = 10


async def find_race(session: Session, target: Target) -> LiveRace:
    """Follow the race without its standings. Code that shows them asks for them."""
    client = session.client
    if target.kind == "race":
        return await client.race(target.id, top=0)
    if target.day:
        past = await client.past_daily(target.id, str(target.day))
        return await client.race(past.race.id, top=0)
    return await with_deal_notice(client.daily(target.id, top=0))


async def find_race_to_join(session: Session, target: Target) -> LiveRace:
    """As `find_race`, but an old link leads to the latest rematch."""
    old = await find_race(session, target)
    if (live := await latest_rematch(session.client, old)) is not old:
        say(f"That race is over. Its latest rematch is {session.link('race', live.id)}")
        await old.close()
    return live


async def seek_duel(session: Session, seeking: Seeking, *, explain: bool = True) -> LiveRace:
    if explain:
        plan = duel_words.plan(seeking, (await session.variant(seeking.variant)).name)
        say(" ".join(plan) + " Ctrl-C cancels." * (not seeking.pace))
    overdue = 2 if seeking.pace else 2 + seeking.wait_ms / 1000
    try:
        live = await with_notice(seeking.find(session.client), words.PROVING, overdue)
    except asyncio.CancelledError:
        if missed := await session.client._following.seek.missed():
            say(duel_words.MADE_ANYWAY, lines.how_to_return(session, missed))
        raise
    if live.state.variant != seeking.variant:
        warn(duel_words.still_in_play(live.state))
    return live


async def spectate(session: Session, live: LiveRace, *, boards: bool = False) -> None:
    """With `boards`, the full screen goes on to the leaders' boards, once it may show them."""
    if session.options.full_screen:
        await fill_screen(session, RaceShow(live) if boards else live)
    else:
        variant = await session.variant(live.state.variant)
        await introduce(session, await session.client.race(live.id))
        if is_duel(live.state):
            await duel_lines.follow_duel(live, variant)
        else:
            await lines.follow_race(session, live, variant)


async def introduce(session: Session, live: LiveRace) -> None:
    link = session.link("race", live.id)
    if is_duel(live.state):
        return duel_lines.introduce_duel(live.state, live.you, link)
    lines.introduce_race(race := live.state, link)
    if race.date and race.closes_at and not closed(race, session.client.now()):
        say(f"The next deal comes on {when(race.closes_at)}.")
    await show_who_started(session, live)


async def show_who_started(session: Session, live: LiveRace) -> None:
    if started := await who_started(session.client, live.state):
        say(started)


async def join_and_play(session: Session, live: LiveRace) -> None:
    """Join a race, or come back to it, and play."""
    await _join(session, live)
    if session.options.full_screen:
        return await spectate(session, live)
    await introduce(session, live)
    await (_play_duel if is_duel(live.state) else _play_race)(session, live)
    if live.state.over:
        await read_result_of(session.client, live.id)


async def _join(session: Session, live: LiveRace) -> None:
    try:
        await live.join()
    except WrongState as refusal:
        if refusal.reason not in ("late_for_countdown", "late_for_race"):
            raise
        watch = f"kibitz race watch {session.link('race', live.id)}"
        raise WrongState(f"{refusal.message} To watch: {watch}", refusal.reason) from None


async def _play_race(session: Session, live: LiveRace) -> None:
    async def play(game: LiveGame) -> None:
        await Prompt(session, game, live).play()

    await play_out(session, live, play, lines.how_to_return(session, live))
    await session.client.race(live.id, top=ROWS_SHOWN)
    lines.show_remarks(session, live)
    page = await session.client.standings(live.id, limit=ROWS_SHOWN)
    lines.show_standings(page.race, page.you, await session.variant(page.race.variant))
    lines.show_yardstick(page)
    show_rematch(session, page.race)
    if live.confirm_ms:
        await _offer_to_confirm(session, live)


async def _offer_to_confirm(session: Session, daily: LiveRace) -> None:
    if not interactive():
        return show_how_to_confirm(session, daily)
    say(confirming.invitation(daily))
    if not await agrees("Deal one now?"):
        return say(f"To do it later: kibitz race join {session.link('race', daily.id)}")
    await daily.standing()  # The question may have been open for a long time.
    if not daily.confirm_ms:
        return say(confirming.verdict(daily, ""))
    game = await with_deal_notice(confirming.deal(session.client, daily))
    await Prompt(session, game, to_confirm=daily).play()


def show_how_to_confirm(session: Session, daily: LiveRace) -> None:
    if daily.confirm_ms:
        deal = f"{new_deal(session, daily.state.variant, None)} --winnable"
        say(confirming.invitation(daily), f"To deal one: {deal}")
        say(f"To see whether it counted: kibitz standings {session.link('race', daily.id)}")


async def _play_duel(session: Session, live: LiveRace) -> None:
    async def play(game: LiveGame) -> None:
        report = duel_lines.RivalReport(
            session, live, game, await session.variant(game.state.variant)
        )
        async with report.running():
            await Prompt(session, game, live, report.show_progress).play()

    await play_out(session, live, play, lines.how_to_return(session, live))
    if (await live.game()).over:
        await catch_up_with_result(live)
        lines.show_remarks(session, live)
        await duel_lines.show_duel(session, live)


async def play_out(
    session: Session,
    live: LiveRace,
    play: Callable[[LiveGame], Awaitable[None]],
    if_interrupted: str = "",
) -> None:
    """Wait for the deal and play it, and once more if the race is set back to before that."""
    while True:
        try:
            game = await _wait_for_deal(session, live)
        except asyncio.CancelledError:
            if if_interrupted:
                say(if_interrupted)
            raise
        try:
            return await play(game)
        except NotFound:
            await live.join()
            if live.you and live.you.game == game.id:
                raise


async def _wait_for_deal(session: Session, live: LiveRace) -> LiveGame:
    report, counting, setbacks = NewLines(), False, live.setbacks
    async for race in live.updates():
        if live.setbacks != setbacks:
            report, counting, setbacks = NewLines(), False, live.setbacks
            await live.join()  # The seat may have been lost.
        if race.state == "cancelled":
            lines.show_remarks(session, live)
        if live.barred or race.state not in ("open", "countdown"):
            break
        if race.state == "open":
            report.say(_while_open(session, live))
        elif not counting:
            counting = True
            say(countdown(session, race.starts_at or 0))
    return await live.game()


def _while_open(session: Session, live: LiveRace) -> list[str]:
    due = live.state.starts_at
    wait = f"The cards are dealt at {when(due)}." if due else words.waiting_for_host(live.state)
    news = [f"You have a seat. {wait}", *lines.remarks(session, live)]
    # `kibitz race start` acts as the person, and not as their bot.
    if live.gathering and live.gathering.may_start and live.you and not live.you.player.bot:
        link = session.link("race", live.id)
        news.append(f"You may start it, from another shell: kibitz race start {link}")
    return news


def show_rematch(session: Session, race: Race) -> None:
    if race.rematch:
        say(f"Rematch: {session.link('race', race.rematch)}")


def countdown(session: Session, starts_at: int) -> str:
    seconds = words.seconds_to(starts_at, session.client.now())
    return f"The cards are dealt in {count(seconds, 'second')}."
