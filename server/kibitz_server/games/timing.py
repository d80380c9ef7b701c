"""Where a game's time went, from its events alone. Pure."""

from heapq import nlargest
from typing import Any, NamedTuple

from kibitz_protocol.notation import transfer
from kibitz_protocol.pages import Stretch, TimeSpent, Timing

PAUSE_MS = 3000
"""A shorter gap between two events is not counted as a pause."""
SHOWN = 5


class Moment(NamedTuple):
    seq: int
    elapsed_ms: int


class Timer:
    """Give it a game's events in order, and then ask for its `timing`."""

    def __init__(self, started_at: int) -> None:
        self._started_at, self._latest = started_at, Moment(1, 0)
        self._pauses, self._undone, self._idle = list[Stretch](), list[Stretch](), list[Stretch]()
        self._standing: list[Moment] = []
        """The moment before each move that hasn't been undone."""
        self._piles: dict[str, list[str]] = {}
        self._seen: dict[int, Moment] = {}
        """When each position was reached, by its hash, since a card was last moved."""
        self._pass_ended_at = 0

    def add(self, event: dict[str, Any]) -> None:
        before, now = self._latest, Moment(event["seq"], event["at"] - self._started_at)
        self._latest = now
        self._piles |= event["piles"]
        if now.elapsed_ms - before.elapsed_ms >= PAUSE_MS:
            self._pauses.append(_stretch(before, now, 0))
        if event["kind"] == "undone":
            self._note_undo(now)
        elif event["kind"] == "moved":
            self._standing.append(before)
        if event["kind"] != "moved" or transfer(event["move"]):
            self._seen.clear()
        self._note_position(now)

    def _note_undo(self, now: Moment) -> None:
        """An undo that goes further back takes in the stretches that were undone since then."""
        since, count = self._standing.pop(), 1
        while self._undone and self._undone[-1].seq >= since.seq:
            count += self._undone.pop().count
        self._undone.append(_stretch(since, now, count))

    def _note_position(self, now: Moment) -> None:
        """Only going right round the stock can bring a position back with no card moved."""
        position = hash(tuple(map(tuple, self._piles.values())))
        if since := self._seen.get(position):
            count = 1
            if self._idle and self._pass_ended_at == since.seq:
                earlier = self._idle.pop()
                since, count = Moment(earlier.seq, earlier.elapsed_ms), earlier.count + 1
            self._idle.append(_stretch(since, now, count))
            self._pass_ended_at = now.seq
            self._seen.clear()
        self._seen[position] = now

    def timing(self, game: str) -> Timing:
        return Timing(
            game=game,
            elapsed_ms=self._latest.elapsed_ms,
            pauses=_spent(self._pauses),
            undone=_spent(self._undone),
            idle_passes=_spent(self._idle),
        )


def _stretch(since: Moment, until: Moment, count: int) -> Stretch:
    duration_ms = until.elapsed_ms - since.elapsed_ms
    return Stretch(seq=since.seq, elapsed_ms=since.elapsed_ms, duration_ms=duration_ms, count=count)


def _spent(stretches: list[Stretch]) -> TimeSpent:
    return TimeSpent(
        total_ms=sum(one.duration_ms for one in stretches),
        longest=nlargest(SHOWN, stretches, key=lambda one: one.duration_ms),
    )
