"""Launching the full-screen client. No other command module imports the terminal."""

from ..shared.subjects import Subject
from ..shared.words import clean
from .output import say, warn
from .prompt import how_to_resume
from .session import Session


async def fill_screen(session: Session, subject: Subject) -> None:
    """Run the full-screen client, starting at the page that shows `subject`."""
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
    )
    session.warn = lambda line: app.notify(clean(line), markup=False, timeout=20)
    try:
        await app.run_async()
    finally:
        session.warn = warn
    if app.playing and not (
        app.playing.over or app.playing._failure or session.client._link.failure
    ):
        say(how_to_resume(app.playing, session.link("game", app.playing.id)))
    app.check_exit()
