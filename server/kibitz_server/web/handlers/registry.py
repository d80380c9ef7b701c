"""Which function answers each request, and what the request costs."""

from collections.abc import Awaitable, Callable
from typing import TypeVar, get_args, get_type_hints

from kibitz_protocol import requests as rq
from kibitz_protocol.replies import Ok

from ...players.devices import is_key
from .. import limits

Handler = Callable[..., Awaitable[Ok]]
"""It takes a session and a request, and by keyword the parts of the server that it uses."""
H = TypeVar("H", bound=Handler)
HANDLERS: dict[type[rq.Request], Handler] = {}


def handles(handler: H) -> H:
    """Register a handler for the types that its `request` is annotated with."""
    kinds = get_type_hints(handler)["request"]
    HANDLERS.update(dict.fromkeys(get_args(kinds) or (kinds,), handler))
    return handler


def cost(request: rq.Request) -> int:
    """What a request counts for against the rate limits."""
    match request:
        case rq.Move():
            return 1
        case rq.Start(winnable=True) | rq.Racing(supplied=False) | rq.Rematch():
            return limits.PROVEN_DEAL
        case rq.SeekDuel() | rq.RaceHouseBot():
            return limits.PROVEN_DEAL
        case rq.Start(moves=str(moves)):
            return limits.WRITE + moves.count(" ") // limits.MOVES_PER_UNIT
        case rq.ReplaceToken() | rq.Pair() | rq.RemoveDevice() | rq.CreateKey():
            return limits.ACCOUNT_CHANGE
        case rq.Hello(key=str()) | rq.CheckCode() | rq.RenameDevice() | rq.DeletePlayer():
            return limits.ACCOUNT_CHANGE
        case rq.Hello(code=str(typed)) if is_key(typed):
            return limits.ACCOUNT_CHANGE
        case rq.Report() | rq.Moderating() | rq.WatchAccount():
            return limits.WRITE
        case rq.NameRaceCohost() | rq.NameTournamentCohost():
            return limits.WRITE
        case rq.Start() | rq.Racing() | rq.JoinRace() | rq.Finish():
            return limits.WRITE
        case rq.LeaveRace() | rq.StartRace() | rq.CancelRace():
            return limits.WRITE
        case rq.LockRace() | rq.RemoveEntrant() | rq.EndRace():
            return limits.WRITE
        case rq.CreateTournament() | rq.JoinTournament() | rq.LeaveTournament():
            return limits.WRITE
        case rq.LockTournament() | rq.RemoveMember() | rq.EndTournament():
            return limits.WRITE
        case rq.WatchGallery() | rq.Call() | rq.WatchResults():
            return limits.LOOKUP
        case rq.React() | rq.ListDevices() | rq.SetPreferences():
            return limits.WRITE
        case rq.UnseekDuel() | rq.WatchNotices() | rq.ReadNotices():
            return limits.WRITE
        case rq.Follow() | rq.WatchFollowing():
            return limits.WRITE
        case rq.ListFollowing() | rq.WatchPlayer():
            return limits.LOOKUP
        case rq.Hint():
            return limits.HINT
        case rq.Hello() | rq.WatchLobby() | rq.WatchRace() | rq.WatchTournament() | rq.Daily():
            return limits.LOOKUP
    return 1
