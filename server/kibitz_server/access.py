"""Who may see a game and act in it, and who hosts a contest. Pure."""

from secrets import compare_digest

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, NotFound

from .ids import digest
from .store.rows import GameRow, RaceRow, TournamentRow


def no_such_game() -> NotFound:
    return NotFound("There is no such game.", "no_game")


def hosts(player: Player | None, contest: RaceRow | TournamentRow) -> bool:
    """Whether they are its host or one of its co-hosts."""
    return player is not None and player.id in (contest.host_id, *contest.cohosts)


def owns(viewer: Player | None, game: GameRow) -> bool:
    return viewer is not None and viewer.id == game.player.id


def check_exists(viewer: Player | None, game: GameRow) -> None:
    """Raises NotFound for somebody else's private game, exactly as for no game at all."""
    if game.audience == "nobody" and not owns(viewer, game):
        raise no_such_game()


def challenge_key(game: GameRow) -> str | None:
    """What lets somebody play against a private game. Only its player can know its salt."""
    return digest(f"challenge {game.salt}")[:20] if game.audience == "nobody" else None


def may_challenge(viewer: Player | None, game: GameRow, key: str) -> bool:
    own_key = challenge_key(game)
    return own_key is None or owns(viewer, game) or compare_digest(digest(key), digest(own_key))


def check_plays(player: Player, game: GameRow) -> None:
    if player.id != game.player.id:
        check_exists(player, game)
        raise Forbidden("That is somebody else's game.", "not_your_game")


def may_be_sealed(viewer: Player | None, game: GameRow) -> bool:
    """Whether it takes a look at the game's race to tell if the viewer may see its cards."""
    return bool(game.race and not owns(viewer, game) and (viewer or game.sealed))


def check_may_have_gallery(viewer: Player | None, game: GameRow, *, ended: bool) -> None:
    """Raises Forbidden for a racer's own gallery. Check first that they may see the cards."""
    if game.race and owns(viewer, game) and not ended:
        raise Forbidden(
            "In a race, you can join your own gallery once your game has ended.",
            "own_gallery_in_race",
        )


def in_lobby(game: GameRow) -> bool:
    """Whether a game is listed: public, with cards that any visitor may see."""
    return game.audience == "public" and not game.sealed


def sees_unlisted(viewer: Player | None, player: Player) -> bool:
    """Whether a profile shows the viewer the games and races that aren't public."""
    return viewer is not None and viewer.id == player.id
