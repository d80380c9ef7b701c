"""From the piles that a player points at to a move. The server says which moves there are."""

from typing import NamedTuple

from kibitz_protocol import Game, Variant
from kibitz_protocol.notation import FACE_DOWN, RANKS, Transfer, transfer
from kibitz_protocol.variants import Button, Layout

from ..shared import glossary

_KEYS_BY_ROLE = {"waste": "w", "foundation": "zxcv"}
_LAST_ROW_KEYS = "1234567890"
_SPARE_KEYS = "asdfjkl"
_BUTTON_KEYS = "tbp"


class Grip(NamedTuple):
    """Cards picked up: the top `size` of a pile, or whichever run of it can move."""

    pile: str
    size: int | None = None


def pile_keys(layout: Layout) -> dict[str, str]:
    """A key for each pile in play. The last row is the keyboard's row of digits."""
    free = {role: list(keys) for role, keys in _KEYS_BY_ROLE.items()}
    digits, spare = list(_LAST_ROW_KEYS), list(_SPARE_KEYS)
    keys: dict[str, str] = {}
    for place in sorted(layout.piles, key=lambda place: (place.row, place.column)):
        if place.role == "completed":
            continue
        if place.tap and "space" not in keys.values():
            keys[place.id] = "space"
        elif pool := free.get(place.role) or (digits if place.row == layout.rows - 1 else None):
            keys[place.id] = pool.pop(0)
        elif spare:
            keys[place.id] = spare.pop(0)
    return keys


def button_keys(variant: Variant) -> dict[str, Button]:
    """The moves that no pile stands for, by their keys."""
    return dict(zip(_BUTTON_KEYS, variant.buttons, strict=False))


def options(game: Game, grip: Grip) -> list[Transfer]:
    moves = (move for move in map(transfer, game.legal) if move)
    return [move for move in moves if move.source == grip.pile and grip.size in (None, move.size)]


def obvious(game: Game, grip: Grip) -> Transfer | None:
    """What the server says that a tap means. None leaves the choice to the player."""
    moves = options(game, grip)
    return next((move for move in map(transfer, game.obvious) if move in moves), None)


def extent(game: Game, grip: Grip) -> int:
    """How many cards to show as held."""
    return grip.size or max((move.size for move in options(game, grip)), default=1)


class Hand:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._places = {place.id: place for place in layout.piles}
        self.held: Grip | None = None

    def grip(self, game: Game) -> Grip | None:
        """What the player holds, or else the pile that must be played from now."""
        if self.held or not game.forced:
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
            if move := obvious(game, held):
                return str(move)
            self.held = held if options(game, held) else None
            return None
        if any(card != FACE_DOWN for card in game.piles.get(at.pile, ())):
            self.held = at
        return None

    def resize(self, game: Game, change: int) -> None:
        """Hold more cards of the same pile, or fewer."""
        if grip := self.grip(game):
            most = len(self._in_reach(game, grip.pile))
            self.held = Grip(grip.pile, max(1, min(extent(game, grip) + change, most)))

    def carry(self, game: Game, grip: Grip, target: str) -> str:
        """The move from a pile to another: the longest, unless the grip says how many cards.

        It forgives a grip on the wrong card of a run, but never leaves some of the held cards
        behind to fill an empty pile.
        """
        moves = [move for move in options(game, Grip(grip.pile)) if move.target == target]
        if exact := [move for move in moves if move.size == grip.size]:
            return str(exact[0])
        if grip.size and not game.piles[target]:
            moves = [move for move in moves if move.size > grip.size]
        refused = Transfer(grip.pile, target, grip.size or self._meant(game, grip.pile, target))
        longest = max(moves, key=lambda move: move.size, default=refused)
        return glossary.intended_move(game, self._layout, str(longest))

    def _in_reach(self, game: Game, pile: str) -> list[str]:
        """The cards that a hand can close on, from the top down."""
        up = [card for card in reversed(game.piles[pile]) if card != FACE_DOWN]
        return up if self._places[pile].fan == "down" else up[:1]

    def _meant(self, game: Game, source: str, target: str) -> int:
        """For an illegal move, the size of the run that fits the target's rank, or else 1."""
        top = self._in_reach(game, target)[:1] if self._places[target].fan == "down" else []
        for size, card in enumerate(self._in_reach(game, source), 1):
            if top and card[0] + top[0][0] in RANKS:
                return size
        return 1
