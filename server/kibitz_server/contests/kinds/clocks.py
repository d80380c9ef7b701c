"""The two ways to time a race, on which the kinds are built."""

from kibitz_protocol.errors import KibitzError, WrongState

from ...store.rows import RaceRow
from ..drafts import Kind, RaceDraft
from ..steps import cancel, wrong_state

LATE_MS = 3000
"""A deal that is overdue by more than this was missed: no server was there to make it."""


class CommonClock(Kind):
    """People gather, and after a countdown all are dealt at once. It ends with its last game."""

    gathers = True

    def why_closed(self, race: RaceRow, now: int) -> KibitzError | None:
        if race.state == "open":
            return None
        if race.over or not race.late:
            return wrong_state(race, "join")
        if race.reason or now >= (race.starts_at or 0) + race.time_limit_ms:
            return WrongState("The race's time is up, so you can't join.", "race_time_up")
        return None

    def next_stage(self, race: RaceDraft, due_at: int) -> None:
        row = race.row
        if row.state == "open" and row.starts_at:
            race.change(state="countdown", due_at=row.starts_at)
        elif row.state == "open":
            cancel(race, "lapsed")
        elif not row.entrants:
            cancel(race, "empty")
        elif race.now - due_at > LATE_MS:
            starts_at = race.now + (row.countdown_ms or 0)
            race.change(starts_at=starts_at, due_at=starts_at)
        else:
            race.change(state="running", due_at=None)
            race.deal([one for one in race.everyone() if one.status == "in"], due_at)

    def clock_starts(self, race: RaceRow, now: int) -> int:
        return race.starts_at or 0


class OwnClocks(Kind):
    """From `starts_at` until `closes_at`, joining deals at once and starts that player's clock."""

    def is_closed(self, race: RaceRow, now: int) -> bool:
        return now >= (race.closes_at or 0) or race.over or race.reason is not None

    def next_stage(self, race: RaceDraft, due_at: int) -> None:
        closes_at = race.row.closes_at or 0
        # A window that an outage covered from end to end opens now, for as long as it was to.
        missed = race.now - due_at if race.now >= closes_at else 0
        closes_at += missed
        race.change(
            state="running", starts_at=due_at + missed, closes_at=closes_at, due_at=closes_at
        )

    def clock_starts(self, race: RaceRow, now: int) -> int:
        return now
