"""The ways into a race, for whichever command needs one."""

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
from .session import Session, dealing


async def find(opened: Session, target: Target) -> LiveRace:
    """Followed without standings: whatever shows some asks for them."""
    client = opened.client
    if target.kind == "race":
        return await client.race(target.id, top=0)
    if target.day:
        past = await client.past_daily(target.id, str(target.day))
        return await client.race(past.race.id, top=0)
    return await dealing(client.daily(target.id, top=0))


async def spectate(opened: Session, live: LiveRace) -> None:
    if opened.options.full_screen:
        await fill_screen(opened, live)
    else:
        lines.introduce_race(live.state, opened.link("race", live.id))
        await lines.follow_race(await opened.client.race(live.id))


async def enter(opened: Session, live: LiveRace) -> None:
    """Join a race, or come back to it, and play."""
    await live.join()
    if opened.options.full_screen:
        return await spectate(opened, live)
    lines.introduce_race(live.state, link := opened.link("race", live.id))

    async def play(game: LiveGame) -> None:
        await Prompt(opened, game, live, strict=opened.options.strict).play()

    await play_out(
        opened, live, play, f"Your seat is kept. Come back with: kibitz race join {link}"
    )
    await live.standing()
    lines.show_notices(live)
    page = await opened.client.standings(live.id, limit=10)
    lines.show_standings(page.race, page.you)
    show_rematch(opened, page.race)


async def play_out(
    opened: Session, live: LiveRace, play: Callable[[LiveGame], Awaitable[None]], parting: str = ""
) -> None:
    """Wait for the deal and play it, and once more if the race is set back to before that."""
    while True:
        try:
            game = await _wait_for_deal(opened, live)
        except asyncio.CancelledError:
            if parting:
                say(parting)
            raise
        try:
            return await play(game)
        except NotFound:
            await live.join()
            if live.you and live.you.game == game.id:
                raise


async def _wait_for_deal(opened: Session, live: LiveRace) -> LiveGame:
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
            report.say(_while_open(opened, live))
        elif not counting:
            counting = True
            say(countdown(opened, race.starts_at or 0))
    return await live.game()


def _while_open(opened: Session, live: LiveRace) -> list[str]:
    due = live.state.starts_at
    wait = (
        f"The cards are dealt at {when(due)}." if due else "Waiting for the host to start the race."
    )
    news = [f"You have a seat. {wait}", *lines.notices(live)]
    # `kibitz race start` acts as the person, and not as their bot.
    if live.gathering and live.gathering.may_start and live.you and not live.you.player.bot:
        link = opened.link("race", live.id)
        news.append(f"You may start it, from another shell: kibitz race start {link}")
    return news


def show_rematch(opened: Session, race: Race) -> None:
    if race.rematch:
        say(f"Rematch: {opened.link('race', race.rematch)}")


def countdown(opened: Session, starts_at: int) -> str:
    seconds = words.seconds_to(starts_at, opened.client.now())
    return f"The cards are dealt in {count(seconds, 'second')}."
