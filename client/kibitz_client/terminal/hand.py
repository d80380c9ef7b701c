"""From the piles that a player points at to a move. It knows only the layout and `legal`."""

from typing import NamedTuple

from kibitz_protocol import Game
from kibitz_protocol.notation import FACE_DOWN, Transfer, transfer
from kibitz_protocol.pages import Layout

_KEYS_BY_ROLE = {"waste": "w", "foundation": "zxcv"}
_LAST_ROW_KEYS = "1234567890"
_SPARE_KEYS = "asdfeijklopbm"


class Grip(NamedTuple):
    """Cards picked up: the top `size` of a pile, or whichever run of it can move."""

    pile: str
    size: int | None = None


def pile_keys(layout: Layout) -> dict[str, str]:
    """A key for each pile. The last row is the keyboard's row of digits."""
    free = {role: list(keys) for role, keys in _KEYS_BY_ROLE.items()}
    digits, spare = list(_LAST_ROW_KEYS), list(_SPARE_KEYS)
    keys: dict[str, str] = {}
    for place in sorted(layout.piles, key=lambda place: (place.row, place.column)):
        if place.tap and "space" not in keys.values():
            keys[place.id] = "space"
        elif pool := free.get(place.role) or (digits if place.row == layout.rows - 1 else None):
            keys[place.id] = pool.pop(0)
        elif spare:
            keys[place.id] = spare.pop(0)
    return keys


def options(game: Game, grip: Grip) -> list[Transfer]:
    moves = (move for move in map(transfer, game.legal) if move)
    return [move for move in moves if move.source == grip.pile and grip.size in (None, move.size)]


class Hand:
    def __init__(self, layout: Layout) -> None:
        self._places = {place.id: place for place in layout.piles}
        self.held: Grip | None = None

    def grip(self, game: Game) -> Grip | None:
        """What the player holds, or else the pile from which every legal move starts."""
        if self.held:
            return self.held
        sources = {parts and parts.source for parts in map(transfer, game.legal)}
        only = sources.pop() if len(sources) == 1 else None
        return Grip(only) if only else None

    def point(self, game: Game, at: Grip) -> str | None:
        """Pick cards up, or give the move that puts them down.

        A move that isn't legal is given too, so that the server says why.
        """
        grip, held, self.held = self.grip(game), self.held, None
        if tap := self._places[at.pile].tap:
            return tap
        if grip and grip.pile != at.pile:
            return self.carry(game, grip, at.pile)
        if held and (at.size is None or held.size in (None, at.size)):
            return self._obvious(game, held)
        if any(card != FACE_DOWN for card in game.piles.get(at.pile, ())):
            self.held = at
        return None

    def carry(self, game: Game, grip: Grip, target: str) -> str:
        """The move from a pile to another. It forgives a grip on the wrong card of a run."""
        moves = [*options(game, grip), *options(game, Grip(grip.pile))]
        fitting = (move for move in moves if move.target == target)
        return str(next(fitting, Transfer(grip.pile, target, grip.size or 1)))

    def _obvious(self, game: Game, grip: Grip) -> str | None:
        """Home, or else onto a card, or else to an empty place, and last out of sight."""

        def order(move: Transfer) -> int:
            there = game.piles[move.target]
            if there and there[-1] == FACE_DOWN:
                return 5
            role = self._places[move.target].role
            if role == "foundation" and (there or game.piles[move.source][-1][0] == "A"):
                return 0
            if there:
                return 1 if role == "tableau" else 2
            return 4 if role == "penalty" else 3

        best = min(options(game, grip), key=order, default=None)
        return str(best) if best else None
