"""Passing stored notices on to their players' connections, whichever server made them."""

from functools import partial
from typing import NamedTuple

from kibitz_protocol import Notice, codec
from kibitz_protocol.errors import Unavailable
from kibitz_protocol.replies import NoticePush

from ..fanout.outbox import Outbox, frames
from ..store import Database, notices
from ..store.database import MAX_SET
from ..tasks import LONG_REST, Alarm, chunks

CHECK_SECONDS = 0.5
EVENTS_AT_ONCE = 200


class Reader(NamedTuple):
    """A connection's player, and the id as far as which the connection has had their notices."""

    player: str
    until: int


class Notices:
    over = False

    def __init__(self, database: Database) -> None:
        self.alarm = Alarm()
        self.mark_read = database.writes(notices.mark_read)
        """Takes a player, and the id of the last notice that they have read."""
        self._database, self._unread = database, database.reads(notices.unread)
        self._readers: dict[Outbox, Reader] = {}
        self._outboxes: dict[str, set[Outbox]] = {}
        self._sent_until = 0

    async def admit(self, outbox: Outbox, player: str) -> list[Notice]:
        """Give the player's unread notices, and push each later one to this connection."""
        self.dismiss(outbox)
        while True:
            before = self._sent_until
            until, unread = await self._unread(player)
            # If later ones were sent to others during the read, this connection would miss them.
            if self._sent_until == before or self._sent_until <= until:
                break
        if not self._readers:
            self._sent_until = until
        self._readers[outbox] = Reader(player, until)
        self._outboxes.setdefault(player, set()).add(outbox)
        self.alarm.within(CHECK_SECONDS)
        return unread

    def dismiss(self, outbox: Outbox) -> None:
        if reader := self._readers.pop(outbox, None):
            self._outboxes[reader.player].remove(outbox)
            if not self._outboxes[reader.player]:
                del self._outboxes[reader.player]

    async def check(self) -> float:
        """Send the notices that have been stored since the last check."""
        if not self._readers:
            return LONG_REST
        read, after = self._database.read, self._sent_until
        latest = await read(notices.latest)
        until = min(latest, after + EVENTS_AT_ONCE)
        # Whoever is admitted from here on reads at least as far as `until` for themselves.
        self._sent_until = until
        if until > after:
            try:
                await self._send(await read(notices.recipients, after, until), after, until)
            except Unavailable:
                self._sent_until = after
                raise
        return 0 if until < latest else CHECK_SECONDS

    async def _send(self, recipients: list[str], after: int, until: int) -> None:
        here = [player for player in recipients if player in self._outboxes]
        for some in chunks(here, MAX_SET):
            found = await self._database.read(notices.between, some, after, until)
            for player, theirs in found.items():
                for outbox in list(self._outboxes.get(player, ())):
                    self._push(outbox, theirs)

    def _push(self, outbox: Outbox, theirs: list[Notice]) -> None:
        reader = self._readers[outbox]
        if new := [one for one in theirs if one.id > reader.until]:
            self._readers[outbox] = reader._replace(until=new[-1].id)
            outbox.send(frames([codec.encode(NoticePush(notice=one)) for one in new]))

    async def trim(self) -> float:
        """Delete the oldest notices of whoever has lately been given too many.

        It isn't done as they are made, since that would keep a big contest locked for longer.
        """
        read, write = self._database.read, self._database.write
        after, latest = await read(lambda link: (notices.trimmed(link), notices.latest(link)))
        if (until := min(latest, after + EVENTS_AT_ONCE)) > after:
            players = await read(notices.recipients, after, until)
            for some in chunks(players, MAX_SET):
                if marks := await read(notices.too_old, some):
                    await write(partial(notices.mark_read, marks=marks))
            await write(partial(notices.note_trimmed, until=until))
        return 0 if until < latest else LONG_REST
