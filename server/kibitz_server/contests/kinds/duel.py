"""The duel: two players on one deal, dealt together as a live pair, or one after the other.

A duel that one player has begun alone is an open run, for as long as its `pool` is set.
"""

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, KibitzError, Sealed

from ...clock import DAY_MS
from ...ids import new_id
from ...settings import Settings
from ...store.rows import Entry, RaceRow, Secret
from ...store.seeks import Seeker
from .. import steps
from ..drafts import RaceDraft
from ..order import merit
from .clocks import CommonClock

COUNTDOWN_MS, RUN_WAITS_MS = 3000, 7 * DAY_MS
IN_FLIGHT_MS = 1000
"""How long a winning move may take to be stored, after the time that it was made at."""


class TwoSeats(CommonClock):
    """The server seats both players, and neither sees the other's cards until it is over."""

    ranks_bots_as_people = deals_fresh = True
    lets_leave = breaks_ties = False

    def most_entrants(self, settings: Settings) -> int:
        return 2

    def why_not_admit(self, mark: str | None) -> KibitzError | None:
        return Forbidden("Nobody can join a duel. Seek one of your own.", "duel_is_closed")

    def why_not_start(
        self, race: RaceRow, player: Player | None, *, seated: bool, host_gone: bool
    ) -> KibitzError | None:
        return Forbidden("Nobody starts a duel. It starts by itself.", "duel_starts_itself")

    def why_sealed(self, race: RaceRow, viewer: Entry | None) -> Sealed | None:
        return Sealed("A duel's boards are sealed until it is over.", "duel_sealed")

    def counting_down(self, variant: str, secret: Secret, now: int) -> RaceDraft:
        """A new race of this kind, whose seats are still to be filled."""
        row = self.new_row(variant, secret, now)
        row.state, row.countdown_ms = "countdown", COUNTDOWN_MS
        row.starts_at = row.due_at = now + COUNTDOWN_MS
        return RaceDraft(row, self, now)

    def new_row(self, variant: str, secret: Secret, now: int) -> RaceRow:
        return RaceRow(
            **vars(secret),
            id=new_id(),
            kind="duel",
            variant=variant,
            state="running",
            audience="public",
            custom=False,
            undo=True,
            hints=False,
            boards="sealed",
            time_limit_ms=EXPERTS[variant].rules.duel_minutes * 60_000,
            created_at=now,
            starts_at=now,
            due_at=None,
        )


class Duel(TwoSeats):
    needs_every_entry = True

    def follow_games(self, race: RaceDraft) -> None:
        """Close a run that may no longer be taken, and settle whether the duel is rated."""
        if not race.row.dealt:
            return
        seats = [one for one in race.everyone() if one.status != "left"]
        if race.row.pool and not _may_be_taken(race, seats[0]):
            race.change(pool=None, due_at=None)
        if not race.row.pool:
            rated, due_at = _settle(race, seats)
            if (rated, due_at) != (race.row.rated, race.row.due_at):
                race.change(rated=rated, due_at=due_at)

    def tell_of_finish(self, race: RaceDraft, actor: str | None) -> None:
        seats = [one for one in race.everyone() if one.status != "left"]
        for one in seats:
            rival = next((other for other in seats if other is not one), None)
            race.notify(
                "race_finished",
                recipient=one.player.id,
                actor=actor,
                player=rival.player.id if rival else None,
                result=result(race, one, rival) if rival else None,
            )


DUEL = Duel()


def result(race: RaceDraft, entry: Entry, rival: Entry) -> str:
    """Whether an entrant has `won`, `lost` or `drawn`, as things stand."""
    own, other = ((not one.listed, merit(race.row, race.kind, one)) for one in (entry, rival))
    return "won" if own < other else "lost" if own > other else "drawn"


def _may_be_taken(race: RaceDraft, first: Entry) -> bool:
    ended_unplayed = first.outcome is not None and not first.moves
    return first.listed and not ended_unplayed and race.now < (race.row.closes_at or 0)


def _settle(race: RaceDraft, seats: list[Entry]) -> tuple[bool | None, int | None]:
    """Whether the duel is rated. If that isn't known yet, None, and any time when it will be."""
    row = race.row
    if len(seats) < 2 or not all(one.listed for one in seats):
        return False, None
    if row.rated:  # Ratings move once, whatever the player who is still playing goes on to do.
        return True, None
    # Whoever takes an open run is rated even if they never move.
    yet_to_move = [one for one in seats if not one.moves and row.opener in (None, one.player.id)]
    if any(one.assisted for one in seats) or any(one.outcome for one in yet_to_move):
        return False, None
    if yet_to_move or (decided_at := _decided_at(race, seats)) is None:
        return None, None
    return (True, None) if decided_at <= race.now else (None, decided_at)


def _decided_at(race: RaceDraft, seats: list[Entry]) -> int | None:
    """From when the order can't change, if that is known.

    Leading on progress decides nothing while the leader plays on, since an undo can lose it.
    """
    ended, other = sorted(seats, key=lambda one: one.outcome is None)
    if other.outcome or (ended.outcome and not ended.moves):
        return race.now
    if ended.outcome == "won":
        return race.when_clock_shows(other, (ended.elapsed_ms or 0) + IN_FLIGHT_MS)
    return None


def _seat(race: RaceDraft, seeker: Seeker) -> None:
    entry = Entry(seeker.player, "in", joined=race.row.rev + 1)
    entry = entry._replace(rating=seeker.rating, provisional=seeker.provisional)
    race.change(entry, entrants=race.row.entrants + 1)
    if race.row.dealt:
        race.deal([entry], race.now)


def live_pair(one: Seeker, other: Seeker, secret: Secret, now: int) -> RaceDraft:
    race = DUEL.counting_down(one.variant, secret, now)
    _seat(race, one)
    _seat(race, other)
    return race


def open_run(seeker: Seeker, secret: Secret, now: int) -> RaceDraft:
    row = DUEL.new_row(seeker.variant, secret, now)
    row.opener, row.opener_rating, row.pool = seeker.player.id, seeker.rating, seeker.pool
    row.closes_at = row.due_at = now + RUN_WAITS_MS
    race = RaceDraft(row, DUEL, now)
    _seat(race, seeker)
    return race


def take_run(race: RaceDraft, seeker: Seeker) -> bool:
    """False if it is no longer open."""
    if not race.row.pool:
        return False
    _seat(race, seeker)
    close_run(race)
    return True


def close_run(race: RaceDraft, by: str | None = None) -> None:
    """Offer it no more. With no rival, it finishes unrated once its game has ended."""
    if race.row.pool:
        race.change(pool=None, due_at=None, ended_by=by)
        steps.advance(race)
