"""Who may see what. The socket and HTTP both ask here."""

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, Sealed
from kibitz_protocol.pages import Reveal

from .games.table import Table
from .games.tables import no_such_game
from .races.rooms import Rooms
from .store.rows import GameRow, RaceRow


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


async def check_sees_cards(viewer: Player | None, game: GameRow, rooms: Rooms) -> None:
    """Raises NotFound or Sealed unless the viewer may see the game's cards and moves."""
    check_exists(viewer, game)
    if game.race is None or owns(viewer, game) or (viewer is None and not game.sealed):
        return
    room = await rooms.get(game.race)
    entry = room.boards.entry(viewer.id if viewer else None)
    if room.row.over or (entry and entry.outcome == "won"):
        return
    if game.sealed:
        raise Sealed("This race's boards are sealed until it is over, or you have won your game.")
    if entry and entry.outcome is None:
        raise Sealed("You can watch your rivals once your own game has ended.")


def in_lobby(game: GameRow) -> bool:
    """Whether a game is listed: public, with cards that any visitor may see."""
    return game.audience == "public" and not game.sealed


def race_reveal(race: RaceRow) -> Reveal | None:
    return race.reveal() if race.over else None


async def game_reveal(table: Table, rooms: Rooms) -> Reveal | None:
    if table.row.race is None:
        return table.row.reveal() if table.state.ended else None
    return race_reveal((await rooms.get(table.row.race)).row)
