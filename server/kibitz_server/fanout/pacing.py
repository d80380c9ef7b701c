"""How often one connection may be sent a summary. Pure: times are arguments, in seconds."""

LEAST_RATE, RATE_PER_ROW = 1200, 75
"""Bytes a second: a page that shows few rows costs little, and 100 rows come every 2.5 s."""
PING_AFTER_BYTES = 1500
PONG_PATIENCE = 10
HARMLESS_DELAY, LINK_SHARE = 0.1, 1 / 40
"""Summaries may delay replies by over HARMLESS_DELAY seconds for only LINK_SHARE of the time."""
SLOWEST_LINK = 16_000
"""Bytes a second. Delay that this speed can't explain is put down to distance, or a busy peer."""
LONGEST_REST = 30


class Pacer:
    """Keeps a connection's summaries within a budget of bytes, and out of its replies' way.

    An empty send buffer says little about a slow link, since the kernel, a proxy and the radio
    each hold more. So a ping follows the summaries, and no more are sent until its pong shows that
    they have arrived. The time that took is how long a reply would have waited behind them.
    """

    __slots__ = ("_pinged_at", "_rested_at", "_unconfirmed")

    def __init__(self) -> None:
        self._rested_at = 0.0
        self._pinged_at: float | None = None
        self._unconfirmed = 0

    def wait(self, now: float, *, urgent: bool) -> float:
        """Seconds until the next may go. An urgent one may overdraw the budget."""
        ready_at = self._rested_at - LONGEST_REST * urgent
        if self._pinged_at is not None:
            ready_at = max(ready_at, self._pinged_at + PONG_PATIENCE)
        return max(0, ready_at - now)

    def spend(self, now: float, size: int, rows: int) -> bool:
        """Count a summary whose watcher asked for `rows`, and say whether a ping must follow it."""
        self._rested_at = max(self._rested_at, now) + size / max(LEAST_RATE, rows * RATE_PER_ROW)
        self._unconfirmed += size
        if self._unconfirmed >= PING_AFTER_BYTES:
            self._pinged_at = now
        return self._pinged_at is not None

    def confirm(self, now: float) -> bool:
        """A pong has come. False if none was awaited."""
        if self._pinged_at is None:
            return False
        delay = min(now - self._pinged_at, self._unconfirmed / SLOWEST_LINK)
        rest = min(LONGEST_REST, (delay - HARMLESS_DELAY) / LINK_SHARE)
        self._rested_at = max(self._rested_at, now + rest)
        self._pinged_at, self._unconfirmed = None, 0
        return True
