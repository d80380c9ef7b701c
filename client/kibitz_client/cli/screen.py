"""The way from a command into the full-screen client."""

from typing import TYPE_CHECKING

from ..terminal.words import clean
from .output import say, warn
from .prompt import how_to_resume
from .session import Session

if TYPE_CHECKING:
    from ..terminal.page import Page


async def fill_screen(opened: Session, first: "Page") -> None:
    """Run the full-screen client, starting at the page `first`."""
    from ..terminal.app import Kibitz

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
