"""How a race of any kind changes. Pure.

Each step changes a draft, or raises before it has changed anything. A step that is done already
does nothing, so any number of servers may try the same one.
"""

from collections.abc import Iterable

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, KibitzError, LimitReached, NotFound, WrongState

from ..store.rows import Entry, Progress, RaceRow
from . import cohosts
from .drafts import Kind, RaceDraft

_TOO_LATE = {
    "open": "The race hasn't started, so you can't {action} it.",
    "countdown": "The race is counting down, so you can't {action} it.",
    "running": "The race has started, so you can't {action} it.",
    "finished": "The race has finished, so you can't {action} it.",
    "cancelled": "The race was cancelled, so you can't {action} it.",
}
_BY_REQUEST = ("won", "lost", "resigned")
"""The outcomes that a player's own request brings about."""


def wrong_state(race: RaceRow, action: str) -> WrongState:
    return WrongState(_TOO_LATE[race.state], f"race_{race.state}", action=action)


def removed() -> Forbidden:
    return Forbidden("A host has removed you from this race.", "removed_from_race")


def why_not_join(
    race: RaceRow, kind: Kind, mark: str | None, now: int, most: int
) -> KibitzError | None:
    """Why somebody who isn't an entrant may not join. `mark` is from any earlier entry."""
    if mark == "removed":
        return removed()
    if refusal := kind.why_not_admit(mark):
        return refusal
    if race.locked:
        return Forbidden("A host has locked this race, so nobody new can join.", "race_locked")
    if refusal := kind.why_closed(race, now):
        return refusal
    if race.entrants >= most:
        return LimitReached("The race is full: it takes {most:#entrant}.", "race_full", most=most)
    return None


def join(race: RaceDraft, player: Player, most: int) -> None:
    row, earlier = race.row, race.seats.get(player.id)
    if earlier and earlier.status != "left":
        return
    mark = earlier.mark if earlier else None
    if refusal := why_not_join(row, race.kind, mark, race.now, most):
        raise refusal
    entry = Entry(player, "in", joined=row.rev + 1, mark=mark)
    race.change(entry, entrants=row.entrants + 1)
    if row.dealt:
        race.deal([entry], race.kind.clock_starts(row, race.now))


def leave(race: RaceDraft, player: Player) -> None:
    row, entry = race.row, race.seats.get(player.id)
    if not row.gathering:
        raise wrong_state(row, "leave")
    if entry and entry.status == "in":
        race.change(entry._replace(status="left"), entrants=row.entrants - 1)


def start(race: RaceDraft, by: str | None = None) -> None:
    """`by` is an entrant who starts it in its host's absence."""
    row = race.row
    if row.state == "countdown":
        return
    if row.state != "open":
        raise wrong_state(row, "start")
    if not row.entrants:
        raise WrongState("Nobody has joined the race yet.", "race_empty")
    starts_at = race.now + (row.countdown_ms or 0)
    race.change(state="countdown", starts_at=starts_at, due_at=starts_at, started_by=by)


def cancel(
    race: RaceDraft, reason: str = "host", by: str | None = None, *, notify: bool = True
) -> None:
    row = race.row
    if row.dealt:
        raise wrong_state(row, "cancel")
    if row.state != "cancelled":
        race.change(state="cancelled", reason=reason, due_at=None)
        if notify:
            race.notify("race_cancelled", group="invited", recipient=row.host_id, actor=by)


def lock(race: RaceDraft, locked: bool) -> None:
    if race.row.locked != locked:
        if race.row.over:
            raise wrong_state(race.row, "lock" if locked else "unlock")
        race.change(locked=locked)


def remove(race: RaceDraft, player: str, by: str | None = None, *, notify: bool = True) -> None:
    """Somebody who has left can be removed too, or they could dodge it by leaving and joining."""
    row, entry = race.row, race.seats.get(player)
    if not entry or (entry.status, entry.mark) != ("left", "removed"):
        if row.over:
            raise wrong_state(row, "change")
        if entry is None:
            raise NotFound("That player hasn't joined this race.", "no_entrant")
        cohosts.check_may_remove(race, player, by)
        if race.kind.names_cohosts:
            cohosts.drop(race, player)
        entrants = row.entrants - (entry.status != "left")
        race.change(entry._replace(status="left", mark="removed"), entrants=entrants)
        if notify:
            race.notify("removed", recipient=player, actor=by)
    race.stop(entry)


def set_cohost(race: RaceDraft, player: str, cohost: bool, by: str) -> None:
    if not race.kind.names_cohosts:
        raise Forbidden(
            "Only a live race has co-hosts of its own. A round has its tournament's.", "no_cohosts"
        )
    if race.row.over:
        raise wrong_state(race.row, "change")
    cohosts.set_cohost(race, player, cohost, by)


def end(race: RaceDraft, reason: str = "host", by: str | None = None) -> None:
    """Stop its games, and so finish it. `by` is who asks."""
    row = race.row
    if row.state == "running":
        if row.reason is None:
            race.change(reason=reason, ended_by=by)
        race.stop(*race.everyone())
        advance(race)
    elif (row.state, row.reason) != ("finished", reason):
        raise wrong_state(row, "end")


def withdraw(race: RaceDraft, player: Player) -> None:
    """A banned or deleted player is no co-host, and loses their seat or has their game stopped."""
    if not race.row.over:
        cohosts.drop(race, player.id)
    if race.row.gathering:
        leave(race, player)
    elif entry := race.seats.get(player.id):
        race.stop(entry)


def lose_host(race: RaceDraft, player: str) -> None:
    """A deleted player's race passes to a co-host, or is ended. A round follows its tournament."""
    row = race.row
    if row.host_id != player or row.over or row.tournament:
        return
    if row.cohosts:
        cohosts.succeed(race)
    else:
        (cancel if row.gathering else end)(race, by=player)


def set_status(race: RaceDraft, player: str, status: str) -> None:
    """Take a result off its board with `disqualified`, stopping its game; or put it back, `in`."""
    entry = race.seats[player]
    if entry.status == "left":
        raise WrongState("A host has removed that player already.", "removed_already")
    if entry.status != status:
        race.change(entry._replace(status=status), scored=False)
        race.reconsidered.append(Progress(entry.game or "", 0, None, player, pace=entry.pace))
        if status == "disqualified":
            race.notify("disqualified", recipient=player)
        advance(race)
    if status == "disqualified":
        race.stop(entry)


def advance(race: RaceDraft) -> None:
    """Do what the clock and the games' endings have made due. This runs before every step."""
    while race.row.gathering and (due_at := race.row.due_at or 0) <= race.now:
        race.kind.next_stage(race, due_at)
    race.kind.follow_games(race)
    row = race.row
    if row.state == "running" and (row.reason or (row.due_at or 0) <= race.now):
        if not row.playing:
            race.change(state="finished", due_at=None)
            last = race.last_to_end
            asked = last.player.id if last and last.outcome in _BY_REQUEST else None
            race.kind.tell_of_finish(race, row.ended_by or asked)
        elif row.due_at:  # The end of its last game will finish it.
            race.change(due_at=None)


def tally(race: RaceDraft, queued: Iterable[Progress]) -> None:
    """Put games' progress, in any order, in the standings."""
    moved: dict[str, Entry] = {}
    ended: list[str] = []
    # Endings go last, since a game that was stopped from outside has no progress in its last row.
    # Among the other rows the latest goes first, so that the earlier ones change nothing.
    for one in sorted(queued, key=lambda one: (one.outcome is not None, -one.moves - one.undos)):
        entry = moved.get(one.player) or race.seats[one.player]
        if one.hints > entry.hints:
            moved[one.player] = entry._replace(hints=one.hints)
        elif not entry.outcome and (
            one.outcome or one.moves + one.undos > entry.moves + entry.undos
        ):
            source = entry if one.reached_ms is None else one
            if one.outcome:
                ended.append(one.player)
            moved[one.player] = entry._replace(
                home=one.home,
                moves=one.moves,
                undos=one.undos,
                outcome=one.outcome,
                elapsed_ms=one.elapsed_ms,
                partial=source.partial,
                reached_ms=source.reached_ms,
                hasty=one.hasty,
                pace=one.pace,
            )
    if moved:
        race.change(*moved.values(), playing=race.row.playing - len(ended))
        race.last_to_end = max((moved[player] for player in ended), key=_ended_at, default=None)


def _ended_at(entry: Entry) -> int:
    return (entry.started_at or 0) + (entry.elapsed_ms or 0)
