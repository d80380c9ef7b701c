"""Launching the full-screen client. No other command module imports the terminal."""

from ..duels import is_duel
from ..shared.duel_words import MADE_ANYWAY
from ..shared.subjects import Subject
from ..shared.words import clean
from .lines import how_to_return
from .output import say, warn
from .prompt import how_to_resume
from .session import Session


async def fill_screen(session: Session, subject: Subject, greeting: str = "") -> None:
    """Run the full-screen client, starting at the page that shows `subject`.

    A `greeting` is shown over that page for a while.
    """
    from ..terminal.app import Kibitz, first_page  # Textual is slow to import.

    first = await first_page(session.client, subject)
    variants = await session.client.variants()
    app = Kibitz(
        session.client,
        variants,
        session.player,
        first,
        named=not session.newcomer,
        signed_out=session.signed_out,
        address=session.address,
    )
    session.warn = lambda line: app.notify(clean(line), markup=False, timeout=20)
    if greeting:
        app.notify(clean(greeting), markup=False, timeout=8)
    try:
        await app.run_async()
    finally:
        session.warn = warn
    if app.playing and not (
        app.playing.over or app.playing._failure or session.client._link.failure
    ):
        say(how_to_resume(app.playing, session.link("game", app.playing.id)))
    for live in app.contests.in_progress():
        if is_duel(live.state) and live.state.state == "countdown":
            say(how_to_return(session, live))
    if missed := await session.client._following.seek.missed():
        say(MADE_ANYWAY, how_to_return(session, missed))
    app.check_exit()
