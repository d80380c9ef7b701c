"""The daily race: one deal for everybody, each on their own clock, until midnight."""

from datetime import date

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, KibitzError, Sealed, WrongState

from ...ids import new_id
from ...settings import Settings
from ...store.rows import Entry, RaceRow, Secret
from .clocks import OwnClocks

TIME_LIMIT_MS = 30 * 60 * 1000


class Daily(OwnClocks):
    bots_apart = always_needed = checks_pace = True
    makes_notices = False

    def most_entrants(self, settings: Settings) -> int:
        return settings.max_daily_entrants

    def why_closed(self, race: RaceRow, now: int) -> KibitzError | None:
        if not self.is_closed(race, now):
            return None
        return WrongState(
            "The daily race of {date} has closed. Join today's.",
            "daily_closed",
            date=str(race.date),
        )

    def why_not_start(
        self, race: RaceRow, player: Player | None, *, seated: bool, host_gone: bool
    ) -> KibitzError | None:
        return Forbidden("Nobody starts a daily race. Join it to play.", "daily_has_no_host")

    def why_sealed(self, race: RaceRow, viewer: Entry | None) -> Sealed | None:
        """A win that a second identity could get by hints or by scouting unseals nothing."""
        won = viewer and viewer.listed and viewer.outcome == "won"
        if viewer and won and not (viewer.assisted or viewer.unconfirmed or viewer.player.bot):
            return None
        return Sealed(
            "A daily's boards are sealed until it is over, or you have a clean, confirmed win.",
            "daily_sealed",
        )


def new_daily(
    variant: str, day: date, secret: Secret, now: int, starts_at: int, closes_at: int
) -> RaceRow:
    """It finishes a whole time limit after it closes, even if every game has ended by then."""
    return RaceRow(
        **vars(secret),
        id=new_id(),
        kind="daily",
        variant=variant,
        state="running",
        date=str(day),
        audience="public",
        custom=False,
        undo=True,
        boards="sealed",
        time_limit_ms=TIME_LIMIT_MS,
        created_at=now,
        starts_at=min(starts_at, now),
        closes_at=closes_at,
        due_at=closes_at + TIME_LIMIT_MS,
    )
