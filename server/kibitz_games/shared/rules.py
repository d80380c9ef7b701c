"""What a variant is: a deal, its legal moves and what they do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from kibitz_protocol.errors import IllegalMove
from kibitz_protocol.notation import Param, Transfer, transfer
from kibitz_protocol.variants import Variant

from . import text
from .cards import DECK, Card, Cards, Piles
from .refusals import RefusalText

Unseen = Mapping[str, int]
"""How many of each pile's bottom cards have never been face up. A pile with none is left out."""
_NEAR_THEN_LONG = itemgetter(0, 1)


class Position(NamedTuple):
    """Everything on the table, face-down cards included. Never changed once made."""

    piles: Piles
    home: int = 0
    score: int = 0
    extra: Any = None
    """Whatever else its game must remember, which only that game's folder reads."""


class Rules(ABC):
    """One variant. Pure: every method is a function of its arguments.

    What these methods say is told to everyone, so it never depends on a card that hasn't been
    seen. For the same reason, a card that is dealt face down stays in its place until it turns up,
    and `deal` and `play` take any string in place of such a card.
    """

    duel_minutes = 10
    """The time limit of a duel, which leaves a steady player plenty of time to win."""
    progress_is_home = True
    """False if `progress` counts more than the cards that are home."""
    refusals: tuple[RefusalText, ...] = ()
    """Those of the game's own `text.py`, which the browser is sent in its language."""

    def __init__(self, variant: Variant, deck: Cards = DECK) -> None:
        self.variant, self.deck = variant, deck
        variant.cards = len(deck)
        dealt = self.deal(tuple(f"?{place}" for place in range(len(deck)))).piles.items()
        variant.opening = {name: [int(one[1:]) for one in down + up] for name, (down, up) in dealt}
        places = variant.layout.piles
        self.roles = {place.id: place.role for place in places}
        self.labels = {place.id: place.label for place in places}
        """The name of each pile on screen, which is the one that a refusal uses."""
        self._order = {place.id: number for number, place in enumerate(places)}
        self._tap = cache(self._read_tap)
        self._taps = {place.id: place.tap for place in places if place.tap}

    @abstractmethod
    def deal(self, cards: Cards) -> Position: ...

    @abstractmethod
    def legal(self, position: Position) -> list[str]:
        """Every legal move, sorted."""

    @abstractmethod
    def play(self, position: Position, move: str) -> Position:
        """The position after a move from `legal`. Piles that don't change are the same objects."""

    @abstractmethod
    def stuck(self, position: Position, legal: list[str], unseen: Unseen) -> bool:
        """Whether no moves remain in a game that isn't won."""

    @abstractmethod
    def _why_not_transfer(self, position: Position, move: Transfer, head: Card) -> IllegalMove:
        """Why face-up cards headed by `head` may not move between two piles that exist."""

    def _why_not_plain(self, position: Position, move: str) -> IllegalMove:
        """Why a move that names no piles is illegal."""
        return (text.NO_DRAW if move == "draw" else text.NO_TURN)(family=self.variant.family)

    def _why_not_between(self, source: str, target: str) -> IllegalMove | None:
        """Why no card ever moves from one of these piles to the other."""
        if drawn_from := self._taps.keys() & {source, target}:
            return self._refusal(text.ONLY_DRAWN_FROM, min(drawn_from))
        if self.roles[target] == "waste":
            return self._refusal(text.ONLY_DRAWN_TO, target)
        return None

    def _refusal(self, words: RefusalText, pile: str, /, **params: Param) -> IllegalMove:
        """A refusal about one pile. Its params have the pile's id, its `label` and its variant."""
        return words(pile=pile, label=self.labels[pile], variant=self.variant.id, **params)

    def numbered(self, number: int) -> Cards | None:
        """The deal with this number, in a variant whose deals have numbers."""
        return None

    def locked(self, position: Position) -> list[str]:
        return []

    def forced(self, position: Position, legal: list[str]) -> list[str]:
        """The moves of which one must be played before the game can go on."""
        return []

    def notes(self, position: Position, legal: list[str]) -> dict[str, str]:
        """Words of the variant's glossary: for legal moves, for piles, and for `forced`."""
        return {}

    def progress(self, position: Position) -> int:
        """How far the game has got, from 0 to the size of the deck. It ranks all but winners."""
        return position.home

    def won(self, position: Position) -> bool:
        return position.home == len(self.deck)

    def why_not(self, position: Position, move: str) -> IllegalMove:
        """The refusal of a move that isn't legal. It names only cards that are face up."""
        parts = transfer(move)
        if parts is None:
            return self._why_not_plain(position, move)
        source, target, size = parts
        for name in (source, target):
            if name not in position.piles:
                return text.NO_PILE(pile=name)
        if source == target:
            return text.SAME_PILE()
        if never := self._why_not_between(source, target):
            return never
        down, up = position.piles[source]
        if down and not up:
            return self._refusal(text.PILE_FACE_DOWN, source)
        if not up:
            return self._refusal(text.PILE_EMPTY, source)
        if size > len(up):
            return self._refusal(text.TOO_FEW_FACE_UP, source, cards=len(up))
        return self._why_not_transfer(position, parts, up[-size])

    def obvious(self, position: Position, legal: list[str]) -> list[str]:
        """For each card that can move, what a tap on it most likely means. The best come first.

        Of a card's nearest moves it is the next pile along, so that repeated taps visit them all;
        or none, if they differ enough for the player to have a real choice.
        """
        nearest: dict[str, tuple[int, int, int, Transfer, str]] = {}
        choices: set[tuple[str, int]] = set()
        for move in legal:
            if tap := self._tap(move):
                card, along, parts = tap
                option = self._remoteness(position, parts), -parts.size, along, parts, move
                if (rival := nearest.setdefault(card, option)) is not option:
                    if rival[0] == option[0] and not self._alike(position, parts, rival[3]):
                        choices.add((card, option[0]))
                    if option < rival:
                        nearest[card] = option
        for card, remoteness in choices:
            if card in nearest and nearest[card][0] == remoteness:
                del nearest[card]
        return [one[4] for one in sorted(nearest.values(), key=_NEAR_THEN_LONG)]

    def _read_tap(self, move: str) -> tuple[str, int, Transfer] | None:
        """A name for the move's card, and how far along its target is; None if no tap means it."""
        if (parts := transfer(move)) is None or not self._is_tapped(parts.source):
            return None
        source, target, size = parts
        start = self._order[source] if self.roles[source] == "tableau" else 0
        return f"{source}x{size}", (self._order[target] - start) % len(self._order), parts

    def _is_tapped(self, source: str) -> bool:
        return self.roles[source] != "foundation"

    def _alike(self, position: Position, one: Transfer, other: Transfer) -> bool:
        """Whether it hardly matters which of a card's two equally near moves is played."""
        return True

    def _remoteness(self, position: Position, move: Transfer) -> int:
        """Lower is likelier to be meant: home, onto a card, a place to wait, an empty column."""
        role = self.roles[move.target]
        if role == "foundation":
            return 0
        return 1 if position.piles[move.target].up else 3 if role == "tableau" else 2

    def finishable(self, position: Position) -> bool:
        """Given that all cards have been seen, whether `finish` wins."""
        for name, pile in position.piles.items():
            if pile.down and name not in self._taps:
                return False
        return self._finishes(position)

    def _finishes(self, position: Position) -> bool:
        """The verdict of `finish`. Every late move asks, so a game may know a quicker way."""
        return self.finish(position) is not None

    def finish(self, position: Position) -> list[str] | None:
        """The win by sending cards home as they can go and otherwise drawing, if there is one."""
        line: list[str] = []
        idle = 0
        while not self.won(position):
            legal = self.legal(position)
            steps = ((move, self.play(position, move)) for move in legal if self._homeward(move))
            homeward = [(move, after) for move, after in steps if after.home > position.home]
            draw = next((move for move in self._taps.values() if move in legal), None)
            if len(homeward) > 1 and not draw and self._has_choice(position):
                for move, after in homeward:
                    if (rest := self.finish(after)) is not None:
                        return [*line, move, *rest]
                return None
            if homeward:
                (move, position), idle = homeward[0], 0
            elif draw and idle < len(self.deck):
                move, position, idle = draw, self.play(position, draw), idle + 1
            else:
                return None
            line.append(move)
        return line

    def _homeward(self, move: str) -> bool:
        parts = transfer(move)
        return parts is not None and self.roles[parts.target] == "foundation"

    def _has_choice(self, position: Position) -> bool:
        """Whether the ways of sending a card home from here can end differently."""
        return False
