"""The player's notices: how many are unread, and the list that every page can open."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from kibitz_protocol import Notice
from kibitz_protocol.notation import count

from ..client import Client
from ..inbox import KEPT
from ..shared import notices
from ..shared.schedule import when
from .dialogs import Choose
from .text import DIM, GOLD, plain

NOTICES_KEY = "F3"


class OwnNotices:
    def __init__(self, client: Client) -> None:
        self._client, self._inbox = client, client._following.inbox
        self._watching = False
        self._known: set[int] = set()
        """The ids of unread notices whose news the player has had in another way."""
        self._marked_until: int | None = None
        self._listed: list[Notice] = []
        """Those that the list has shown, latest first. They stay in it, though they are read."""

    @property
    def unread(self) -> list[Notice]:
        return [one for one in self._inbox.unread if one.id not in self._known]

    def reminder(self) -> str:
        unread = len(self.unread)
        return f" {NOTICES_KEY}: {count(unread, 'notice')} " * bool(unread)

    def due_to_watch(self) -> bool:
        """True once, as soon as there is a player."""
        due = bool(self._client.player) and not self._watching
        self._watching |= due
        return due

    def set_aside(self, known: Callable[[Notice], bool]) -> int | None:
        """Stop counting those that are `known`, and give any new id to mark as read up to."""
        unread = self._inbox.unread
        self._known = {one.id for one in unread if one.id in self._known or known(one)}
        until = notices.last_known(unread, lambda one: one.id in self._known)
        before, self._marked_until = self._marked_until, until
        return None if until == before else until

    def take_list(self) -> "NoticeList":
        """Whatever it shows counts as read."""
        new = self.unread[::-1]
        self._known |= {one.id for one in new}
        self._listed = [*new, *self._listed][:KEPT]
        return NoticeList(self._listed, len(new))


class NoticeList(Choose):
    """Gives the index of the chosen notice. The first `new` of them were unread."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "dismiss")]
    KEYS, WIDE = "Enter goes there · Esc closes", True
    AUTO_FOCUS = "OptionList"

    def __init__(self, listed: list[Notice], new: int) -> None:
        self.listed = listed
        lines = [
            Text.assemble(
                plain("● " if place < new else "  ", GOLD),
                plain(notices.sentence(notice)),
                plain(f" {when(notice.at)}", DIM),
            )
            for place, notice in enumerate(listed)
        ]
        super().__init__("Notices", lines or [plain("You have no unread notices.", DIM)])
