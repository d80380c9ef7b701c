"""Who may see and do what. Pure. The socket, HTTP and a race's steps all ask here."""

from kibitz_protocol import Player
from kibitz_protocol.errors import (
    Forbidden,
    KibitzError,
    LimitReached,
    NotFound,
    Sealed,
    WrongState,
)
from kibitz_protocol.notation import count
from kibitz_protocol.pages import Reveal

from .store.rows import Entry, GameRow, Member, RaceRow, TournamentRow

_STATES = {
    "open": "hasn't started",
    "countdown": "is counting down",
    "running": "has started",
    "finished": "has finished",
    "cancelled": "was cancelled",
}


def no_such_game() -> NotFound:
    return NotFound("There is no such game.")


def no_such_race() -> NotFound:
    return NotFound("There is no such race.")


def no_such_tournament() -> NotFound:
    return NotFound("There is no such tournament.")


def too_late(race: RaceRow, doing: str) -> WrongState:
    return WrongState(f"The race {_STATES[race.state]}, so you can't {doing}.")


def owns(viewer: Player | None, game: GameRow) -> bool:
    return viewer is not None and viewer.id == game.player.id


def check_exists(viewer: Player | None, game: GameRow) -> None:
    """Raises NotFound for somebody else's private game, exactly as for no game at all."""
    if game.audience == "nobody" and not owns(viewer, game):
        raise no_such_game()


def check_plays(player: Player, game: GameRow) -> None:
    if player.id != game.player.id:
        check_exists(player, game)
        raise Forbidden("That is somebody else's game.")


def may_be_sealed(viewer: Player | None, game: GameRow) -> bool:
    """Whether it takes a look at the game's race to tell if the viewer may see its cards."""
    return bool(game.race and not owns(viewer, game) and (viewer or game.sealed))


def check_unsealed(game: GameRow, race: RaceRow, seat: Entry | None) -> None:
    """Raises Sealed unless a viewer with this seat in the race may see somebody else's cards."""
    if race.over or (seat and seat.outcome == "won"):
        return
    if game.sealed:
        raise Sealed("This race's boards are sealed until it is over, or you have won your game.")
    if seat and seat.outcome is None:
        raise Sealed("You can watch your rivals once your own game has ended.")


def check_may_have_gallery(viewer: Player | None, game: GameRow, *, ended: bool) -> None:
    """For somebody who may see the game's cards."""
    if game.race and owns(viewer, game) and not ended:
        raise Forbidden("In a race, you can join your own gallery once your game has ended.")


def in_lobby(game: GameRow) -> bool:
    """Whether a game is listed: public, with cards that any visitor may see."""
    return game.audience == "public" and not game.sealed


def sees_unlisted(viewer: Player | None, player: Player) -> bool:
    """Whether a profile shows the viewer the games and races that aren't public."""
    return viewer is not None and viewer.id == player.id


def race_reveal(race: RaceRow) -> Reveal | None:
    return race.reveal() if race.over else None


def hosts(player: Player | None, race: RaceRow | TournamentRow) -> bool:
    return player is not None and race.host is not None and race.host.id == player.id


def check_hosts(player: Player, hosted: RaceRow | TournamentRow, doing: str) -> None:
    if not hosts(player, hosted):
        what = "race" if isinstance(hosted, RaceRow) else "tournament"
        raise Forbidden(f"Only its host can {doing} a {what}.")


def may_start(player: Player | None, race: RaceRow, seat: Entry | None, host_gone: bool) -> bool:
    """Its host may, and a rematch's first host; and once the host has gone, any entrant."""
    first_host = player is not None and player.id == race.first_host
    return hosts(player, race) or first_host or (host_gone and seat is not None)


def check_may_start(player: Player, race: RaceRow, seat: Entry | None, host_gone: bool) -> None:
    if race.tournament and not race.own_clocks and not hosts(player, race):
        raise Forbidden("Only its host can start a round.")
    if not race.tournament and not may_start(player, race, seat, host_gone):
        raise Forbidden("Only its host can start a race, or an entrant once the host has gone.")


def check_may_hint(race: RaceRow) -> None:
    if not race.hints:
        raise Forbidden("Hints are off in this race.")


def why_not_join(race: RaceRow, mark: str | None, now: int, most: int) -> KibitzError | None:
    """For somebody who isn't an entrant, and whose entry, if they have had one, bears `mark`."""
    if mark == "removed":
        return Forbidden("The host has removed you from this race.")
    if race.tournament and mark != "invited":
        return Forbidden("This round is for the members of its tournament.")
    if race.locked:
        return Forbidden("The host has locked this race, so nobody new can join.")
    if race.closes_at is not None:
        if now >= race.closes_at or race.over or race.reason:
            return WrongState(
                f"The daily race of {race.date} has closed. Join today's."
                if race.date
                else "This round has closed."
            )
        if race.state == "open" and now < (race.starts_at or 0):
            return WrongState("This round hasn't opened yet.")
    elif race.state != "open":
        if race.over or not race.late:
            return too_late(race, "join")
        if race.reason or now >= (race.starts_at or 0) + race.time_limit_ms:
            return WrongState("The race's time is up, so you can't join.")
    if race.entrants >= most:
        return LimitReached(f"The race is full: it takes {count(most, 'entrant')}.")
    return None


def barred(race: RaceRow, entry: Entry | None, now: int, most: int) -> str | None:
    """In words, why a viewer with this entry has no place in the race and can't take one."""
    if entry and entry.status != "left":
        return None if entry.status == "in" else "You have been disqualified from this race."
    mark = entry.mark if entry else None
    refusal = why_not_join(race, mark, now, most) if mark == "removed" or not race.over else None
    return refusal.message if refusal else None


def may_ask_rematch(player: Player | None, race: RaceRow, entry: Entry | None) -> bool:
    """Once a live race is over."""
    took_part = entry is not None and (entry.status != "left" or entry.mark == "invited")
    return took_part or may_start(player, race, None, host_gone=False)


def check_may_ask_rematch(player: Player, race: RaceRow, entry: Entry | None) -> None:
    if not may_ask_rematch(player, race, entry):
        raise Forbidden("Only a race's host and entrants can ask for a rematch.")
    if not race.has_rematch:
        raise WrongState("Only a live race that is over, and is no round, has a rematch.")


def check_not_removed(player: Player, removed: list[Entry]) -> None:
    if any(entry.player.id == player.id for entry in removed):
        raise Forbidden("The host has removed you from this race.")


def check_open(tournament: TournamentRow) -> None:
    if tournament.over:
        raise WrongState("The tournament has finished.")


def why_not_enrol(
    tournament: TournamentRow, member: Member | None, most: int
) -> KibitzError | None:
    """Why somebody with this record, if they have one, can't be a member of an open tournament."""
    if member and member.status == "in":
        return None
    if member and member.status == "removed":
        return Forbidden("The host has removed you from this tournament.")
    if tournament.locked:
        return Forbidden("The host has locked this tournament, so nobody new can join.")
    if tournament.members >= most:
        return LimitReached(f"The tournament is full: it takes {count(most, 'member')}.")
    return None
