"""Co-hosts, who have a host's powers, in a race or a tournament. Pure."""

from typing import Any

from kibitz_protocol.errors import Forbidden, LimitReached, NotFound

from .drafts import Draft

MOST = 5


def set_cohost(contest: Draft[Any, Any], player: str, cohost: bool, by: str) -> None:
    row, seat = contest.row, contest.seats.get(player)
    if not cohost:
        drop(contest, player)
    elif player not in (row.host_id, *row.cohosts):
        if seat is None or seat.status != "in":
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


def succeed(contest: Draft[Any, Any]) -> None:
    """Make its first co-host the host."""
    heir, *others = contest.row.cohosts
    host = next(one.player for one in contest.everyone() if one.player.id == heir)
    contest.change(host=host, cohosts=tuple(others), key=None)  # The heir may have used that key.
