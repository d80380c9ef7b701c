"""Who may see and do what. Pure. The socket, HTTP and a race's steps all ask here."""

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, LimitReached, NotFound, Sealed, WrongState
from kibitz_protocol.pages import Reveal

from .store.rows import Entry, GameRow, RaceRow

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


def in_lobby(game: GameRow) -> bool:
    """Whether a game is listed: public, with cards that any visitor may see."""
    return game.audience == "public" and not game.sealed


def race_reveal(race: RaceRow) -> Reveal | None:
    return race.reveal() if race.over else None


def hosts(player: Player | None, race: RaceRow) -> bool:
    return player is not None and race.host is not None and race.host.id == player.id


def check_hosts(player: Player, race: RaceRow, doing: str) -> None:
    if not hosts(player, race):
        raise Forbidden(f"Only its host can {doing} a race.")


def check_may_join(race: RaceRow, now: int, most: int) -> None:
    """For somebody who isn't an entrant."""
    if race.closes_at is not None and (now >= race.closes_at or race.over):
        raise WrongState(f"The daily race of {race.date} has closed. Join today's.")
    if race.kind == "live" and race.state != "open":
        raise too_late(race, "join")
    if race.entrants >= most:
        raise LimitReached(f"The race is full: it takes {most:,} entrants.")


def check_may_ask_rematch(player: Player, race: RaceRow, seat: Entry | None) -> None:
    if not (seat or hosts(player, race)):
        raise Forbidden("Only a race's host and entrants can ask for a rematch.")
    if race.kind != "live" or not race.over:
        raise WrongState("Only a live race that is over has a rematch.")
