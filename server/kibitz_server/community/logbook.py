"""What goes with every action: its line in the log, the reports that it answers, and a notice."""

from sqlalchemy import Connection

from kibitz_protocol import Player
from kibitz_protocol.moderation import Action

from ..store import actions, notices, reports
from ..store.actions import Deed
from ..store.notices import NewNotice


def record(
    connection: Connection, deed: Deed, by: Player | None, now: int, undoes: int | None = None
) -> Action:
    """A deed that is an `undo` takes back the action `undoes`, or else whichever are like it."""
    action = actions.add(connection, deed, by.id if by else None, now)
    if deed.undo:
        in_force = actions.in_force(connection, deed.player, deed.kind)
        alike = [number for number, one in in_force.items() if one.game == deed.game]
        actions.mark_undone(connection, undone := [undoes] if undoes else alike)
        reports.reopen(connection, deed.player, undone)
    else:
        _close_reports(connection, deed, action.id)
    if notice := _notice(deed):
        notices.add(connection, [notice._replace(recipient=deed.player)], now)
    return action


def _close_reports(connection: Connection, deed: Deed, action: int) -> None:
    match deed.kind:
        case "rename":
            reports.close(connection, action, deed.player, "name")
        case "retitle":
            reports.close(connection, action, deed.player, "title", deed.contests)
        case "disqualify":
            games = [deed.game] if deed.game else None
            reports.close(connection, action, deed.player, "cheating", games)
        case "ban" | "dismiss":
            reports.close(connection, action, deed.player, deed.reason)


def _notice(deed: Deed) -> NewNotice | None:
    """A disqualification's notice comes from its race."""
    match deed.kind:
        case "rename" if deed.new_words:
            return NewNotice("renamed", player=deed.player)
        case "retitle":
            return NewNotice("retitled", deed.race, deed.tournament)
        case "code":
            return NewNotice("code_issued")
    return None
