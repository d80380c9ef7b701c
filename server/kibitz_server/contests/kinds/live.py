"""The live race: anyone with its link joins, its host starts it, and it may have a rematch."""

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, KibitzError, WrongState
from kibitz_protocol.events import part

from ...access import hosts
from ...clock import DAY_MS
from ...ids import new_id
from ...store.rows import Entry, RaceRow, RaceTerms, Secret
from .. import steps
from ..drafts import Kind, RaceDraft
from .clocks import CommonClock


class LiveRace(CommonClock):
    waits_for_host = has_rematch = names_cohosts = True

    def why_closed(self, race: RaceRow, now: int) -> KibitzError | None:
        refusal = super().why_closed(race, now)
        if refusal is None or race.over:
            return refusal
        if race.state == "countdown":
            return WrongState(
                "The race is counting down, so you can't join it. You can watch it, and then join"
                " its rematch.",
                "late_for_countdown",
            )
        if not race.late:
            return WrongState(
                "The race has started, so you can't join it. You can watch it, and then join its"
                " rematch.",
                "late_for_race",
            )
        return WrongState(
            "The race's time is up, so you can't join it. You can join its rematch.",
            "late_for_finish",
        )

    def why_not_start(
        self, race: RaceRow, player: Player | None, *, seated: bool, host_gone: bool
    ) -> KibitzError | None:
        if _leads(player, race) or (seated and host_gone):
            return None
        return Forbidden(
            "Only a host can start a race, or an entrant once the host has gone.", "host_not_gone"
        )


def new_race(host: Player, terms: RaceTerms, secret: Secret, now: int) -> RaceRow:
    """The race is cancelled unless it is started within a day."""
    return RaceRow(
        **vars(secret),
        **part(terms, RaceTerms),
        id=new_id(),
        kind="live",
        state="open",
        host=host,
        custom=secret.solution is None,
        created_at=now,
        due_at=now + DAY_MS,
    )


def host_still_needed() -> Forbidden:
    return Forbidden(
        "Only a host can end a race. Once the host has gone, an entrant can, if everybody who"
        " is still to finish is away and has made no move.",
        "race_not_abandoned",
    )


def end_abandoned(race: RaceDraft, by: str) -> None:
    """The caller has checked who is away. This checks again that none of them has moved."""
    if not race.row.reason and any(one.moves and not one.outcome for one in race.everyone()):
        raise host_still_needed()
    steps.end(race, "abandoned", by)


def why_no_rematch(
    race: RaceRow, kind: Kind, player: Player | None, entry: Entry | None
) -> KibitzError | None:
    took_part = entry is not None and (entry.status != "left" or entry.mark == "invited")
    if not took_part and not _leads(player, race):
        return Forbidden("Only a race's host and entrants can ask for a rematch.", "not_in_race")
    if not (race.over and kind.has_rematch):
        return WrongState(
            "Only a live race that is over, and is no round, has a rematch.", "no_rematch"
        )
    return None


def rematch(race: RaceDraft, sequel: RaceRow, instead_of: str | None, removed: list[Entry]) -> None:
    """Everyone who took part is invited to the sequel, and whoever was removed stays out.

    `instead_of` is any cancelled rematch that this one replaces, and `removed` are those who were
    removed from that.
    """
    if race.row.rematch == instead_of:
        everyone = {one.player.id: one for one in (*race.everyone(), *removed)}
        race.sequel = RaceDraft(sequel, race.kind, race.now)
        race.sequel.changed_seats = {
            player: Entry(one.player, "left", 0, mark=one.mark if barred else "invited")
            for player, one in everyone.items()
            if (barred := one.mark == "removed") or one.status != "left"
        }
        race.change(rematch=sequel.id)
        asker, host = sequel.host_id, race.row.host_id
        race.sequel.notify("rematch", player=asker, group="invited", recipient=host, actor=asker)


def point_to(race: RaceDraft, sequel: str) -> None:
    """Send those at a cancelled rematch on to the one that replaces it."""
    if race.row.rematch is None:
        race.change(rematch=sequel)


def _leads(player: Player | None, race: RaceRow) -> bool:
    """Whether they host it, or hosted the first of the races that it is a rematch of."""
    return hosts(player, race) or (player is not None and player.id == race.first_host)
