"""The way from a command into the full-screen client."""

from ..shared.subjects import Subject
from ..shared.words import clean
from .output import say, warn
from .prompt import how_to_resume
from .session import Session


async def fill_screen(opened: Session, subject: Subject) -> None:
    """Run the full-screen client, starting at the page that shows `subject`."""
    from ..terminal.app import Kibitz, first_page  # Textual is slow to import.

    first = await first_page(opened.client, subject)
    variants = await opened.client.variants()
    app = Kibitz(
        opened.client,
        variants,
        opened.player,
        first,
        named=not opened.newcomer,
        signed_out=opened.signed_out,
    )
    opened.warn = lambda line: app.notify(clean(line), markup=False, timeout=20)
    try:
        await app.run_async()
    finally:
        opened.warn = warn
    if app.playing and not (
        app.playing.over or app.playing._failure or opened.client._link.failure
    ):
        say(how_to_resume(app.playing, opened.link("game", app.playing.id)))
    app.check_exit()
