"""Finding, watching and playing a race, for whichever command needs to."""

import asyncio
from collections.abc import Awaitable, Callable

from kibitz_protocol import Race
from kibitz_protocol.errors import NotFound
from kibitz_protocol.notation import count

from ..game import LiveGame
from ..race import LiveRace
from ..shared import words
from ..shared.schedule import when
from . import lines
from .options import Target
from .output import NewLines, say
from .prompt import Prompt
from .screen import fill_screen
from .session import Session, with_deal_notice


async def find_race(session: Session, target: Target) -> LiveRace:
    """Follow the race without its standings. Code that shows them asks for them."""
    client = session.client
    if target.kind == "race":
        return await client.race(target.id, top=0)
    if target.day:
        past = await client.past_daily(target.id, str(target.day))
        return await client.race(past.race.id, top=0)
    return await with_deal_notice(client.daily(target.id, top=0))


async def spectate(session: Session, live: LiveRace) -> None:
    if session.options.full_screen:
        await fill_screen(session, live)
    else:
        lines.introduce_race(live.state, session.link("race", live.id))
        await lines.follow_race(await session.client.race(live.id))


async def join_and_play(session: Session, live: LiveRace) -> None:
    """Join a race, or come back to it, and play."""
    await live.join()
    if session.options.full_screen:
        return await spectate(session, live)
    lines.introduce_race(live.state, link := session.link("race", live.id))

    async def play(game: LiveGame) -> None:
        await Prompt(session, game, live).play()

    await play_out(
        session, live, play, f"Your seat is kept. Come back with: kibitz race join {link}"
    )
    await live.standing()
    lines.show_notices(live)
    page = await session.client.standings(live.id, limit=10)
    lines.show_standings(page.race, page.you)
    show_rematch(session, page.race)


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
            lines.show_notices(live)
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
    wait = (
        f"The cards are dealt at {when(due)}." if due else "Waiting for the host to start the race."
    )
    news = [f"You have a seat. {wait}", *lines.notices(live)]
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
