"""A tournament's rounds: races for its members only, played live or within a window."""

from typing import Any

from kibitz_protocol import Player, requests
from kibitz_protocol.errors import BadRequest, Forbidden, KibitzError, WrongState
from kibitz_protocol.events import part

from ...access import hosts
from ...clock import DAY_MS
from ...ids import new_id
from ...store.rows import RaceRow, RaceTerms, Secret, TournamentRow
from ..drafts import Kind
from .clocks import CommonClock, OwnClocks

DAYS_AHEAD = 90


class _ForMembers(Kind):
    def why_not_admit(self, mark: str | None) -> KibitzError | None:
        if mark == "invited":
            return None
        return Forbidden("This round is for the members of its tournament.", "members_only")


class LiveRound(_ForMembers, CommonClock):
    def why_not_start(
        self, race: RaceRow, player: Player | None, *, seated: bool, host_gone: bool
    ) -> KibitzError | None:
        if hosts(player, race):
            return None
        return Forbidden("Only a host can start a round.", "host_starts_round")


class WindowRound(_ForMembers, OwnClocks):
    def why_closed(self, race: RaceRow, now: int) -> KibitzError | None:
        if self.is_closed(race, now):
            return WrongState("This round has closed.", "round_closed")
        if race.state == "open" and now < (race.starts_at or 0):
            return WrongState("This round hasn't opened yet.", "round_not_open")
        return None

    def why_not_start(
        self, race: RaceRow, player: Player | None, *, seated: bool, host_gone: bool
    ) -> KibitzError | None:
        return WrongState(
            "Nobody starts this race: each player's clock starts when they join it.", "own_clocks"
        )


def check_terms(request: requests.AddRound, tournament: TournamentRow, now: int) -> None:
    if request.audience not in (None, tournament.audience):
        raise BadRequest(
            "Bad `audience`: a round has its tournament's, `{audience}`.",
            "round_audience",
            field="audience",
            audience=tournament.audience,
        )
    for name, at in (("starts_at", request.starts_at), ("closes_at", request.closes_at)):
        if at is not None and at <= now:
            message = "Bad `{name}`: it is in the past. Give milliseconds since 1970."
            raise BadRequest(message, "time_past", field=name, name=name)
        if at is not None and at > now + DAYS_AHEAD * DAY_MS:
            message = "Bad `{name}`: it is more than {days} days away."
            raise BadRequest(message, "time_too_far", field=name, name=name, days=DAYS_AHEAD)


def new_round(
    request: requests.AddRound, tournament: TournamentRow, secret: Secret, now: int
) -> RaceRow:
    """A live round with no set time is cancelled unless it is started within a day."""
    terms: dict[str, Any] = part(request, RaceTerms) | {"audience": tournament.audience}
    if request.closes_at is not None:
        opens = request.starts_at or now
        terms |= {"kind": "window", "countdown_ms": None, "late": False}
        terms |= {"starts_at": opens, "due_at": opens, "closes_at": request.closes_at}
    else:
        due_at = request.starts_at - request.countdown_ms if request.starts_at else now + DAY_MS
        terms |= {"kind": "live", "starts_at": request.starts_at, "due_at": due_at}
    return RaceRow(
        **vars(secret),
        **terms,
        id=new_id(),
        rev=0,
        state="open",
        host=tournament.host,
        tournament=tournament.id,
        custom=request.supplied,
        created_at=now,
    )
