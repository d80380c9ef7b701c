"""Notices in line mode."""

from kibitz_protocol import Notice
from kibitz_protocol.notation import count

from ..shared import notices
from ..shared.schedule import when
from .keyboard import interactive
from .output import say, warn
from .session import Session


def show_notice(session: Session, notice: Notice) -> None:
    path = notices.path(notice)
    link = f" {session.address}{path}" if path else ""
    say(f"{when(notice.at)}: {notices.sentence(notice)}{link}")


async def mention_unread(session: Session) -> None:
    """Only a person at a terminal is told, so that a script's output is always the same."""
    if (
        interactive()
        and session.client.player
        and (unread := await session.client.unread_notices())
    ):
        warn(f"You have {count(len(unread), 'unread notice')}. To read: kibitz notices")
