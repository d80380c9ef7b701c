"""Co-hosts, who have a host's powers, in a race or a tournament. Pure."""

from typing import Any

from kibitz_protocol.errors import Forbidden, LimitReached, NotFound

from .drafts import Draft

MOST = 5


def name(contest: Draft[Any, Any], player: str, by: str, *, may_be_named: bool) -> None:
    row = contest.row
    if player not in (row.host_id, *row.cohosts):
        if not may_be_named:
            raise NotFound("Only somebody who has joined can be a co-host.", "cohost_not_joined")
        if len(row.cohosts) >= MOST:
            message = "There can be at most {most:#co-host}."
            raise LimitReached(message, "too_many_cohosts", most=MOST)
        contest.change(cohosts=(*row.cohosts, player))
        contest.notify("cohost", recipient=player, player=by)


def drop(contest: Draft[Any, Any], player: str) -> None:
    if player in contest.row.cohosts:
        contest.change(cohosts=tuple(one for one in contest.row.cohosts if one != player))


def check_may_remove(contest: Draft[Any, Any], player: str, by: str | None) -> None:
    if player == contest.row.host_id and by not in (None, player):
        raise Forbidden("A co-host can't remove the host.", "host_is_not_removed")


def succeed(contest: Draft[Any, Any]) -> bool:
    """Make its first co-host the host. False if it has none."""
    if not contest.row.cohosts:
        return False
    heir, *others = contest.row.cohosts
    host = next(one.player for one in contest.everyone() if one.player.id == heir)
    contest.change(host=host, cohosts=tuple(others), key=None)  # The heir may have used that key.
    return True
