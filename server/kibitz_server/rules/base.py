"""What a variant is: a deal, its legal moves and what they do."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from kibitz_protocol.notation import Transfer, transfer
from kibitz_protocol.pages import Variant

from .cards import DECK, Card, Cards, Piles


class Position(NamedTuple):
    """Everything on the table, face-down cards included. Never changed once made."""

    piles: Piles
    home: int = 0
    score: int = 0
    passes: int = 0
    """Klondike: times that the waste has been turned over."""
    closed: int = 0
    """Lockout: penalty piles closed."""
    turned: bool = False
    """Lockout: whether the turn has been used."""


class Rules(ABC):
    """One variant. Pure: every method is a function of its arguments.

    `legal`, `why_not`, `locked`, `stuck` and `finishable` are told to everyone, so they never
    depend on a card that hasn't been seen.
    """

    variant: Variant
    deck: Cards = DECK

    @abstractmethod
    def deal(self, cards: Cards) -> Position: ...

    @abstractmethod
    def legal(self, position: Position) -> list[str]:
        """Every legal move, sorted."""

    @abstractmethod
    def play(self, position: Position, move: str) -> Position:
        """The position after a move from `legal`. Piles that don't change are the same objects."""

    @abstractmethod
    def stuck(self, position: Position, legal: list[str], seen: frozenset[Card]) -> bool:
        """Whether no moves remain in a game that isn't won."""

    @abstractmethod
    def _why_not_plain(self, position: Position, move: str) -> str:
        """Why `draw` or `turn` is illegal."""

    @abstractmethod
    def _why_not_transfer(self, position: Position, move: Transfer, head: Card) -> str:
        """Why face-up cards headed by `head` may not move between two piles that exist."""

    def locked(self, position: Position) -> list[str]:
        return []

    def won(self, position: Position) -> bool:
        return position.home == len(self.deck)

    def why_not(self, position: Position, move: str) -> str:
        """Why a move isn't legal, in a player's words."""
        parts = transfer(move)
        if parts is None:
            return self._why_not_plain(position, move)
        source, target, size = parts
        for name in (source, target):
            if name not in position.piles:
                return f"There is no pile called {name}."
        if source == target:
            return "Cards must move to another pile."
        if "stock" in (source, target):
            return "The stock is only drawn from."
        if target == "waste":
            return "Only drawn cards go to the waste."
        down, up = position.piles[source]
        if not up:
            return f"The cards in {source} are face down." if down else f"{source} is empty."
        if size > len(up):
            return f"{source} has only {len(up)} face-up card{'s' * (len(up) > 1)}."
        return self._why_not_transfer(position, parts, up[-size])

    def finishable(self, position: Position) -> bool:
        """Given that all cards are seen and face up but the stock's, whether `finish` wins."""
        return self.finish(position) is not None

    def finish(self, position: Position) -> list[str] | None:
        """The win by sending cards home as they can go and otherwise drawing, if there is one."""
        line: list[str] = []
        idle = 0
        while not self.won(position):
            legal = self.legal(position)
            steps = ((move, self.play(position, move)) for move in legal if "-f" in move)
            homeward = [(move, after) for move, after in steps if after.home > position.home]
            if len(homeward) > 1 and "draw" not in legal and self._has_choice(position):
                for move, after in homeward:
                    if (rest := self.finish(after)) is not None:
                        return [*line, move, *rest]
                return None
            if homeward:
                (move, position), idle = homeward[0], 0
            elif "draw" in legal and idle < len(self.deck):
                move, position, idle = "draw", self.play(position, "draw"), idle + 1
            else:
                return None
            line.append(move)
        return line

    def _has_choice(self, position: Position) -> bool:
        """Whether the ways of sending a card home from here can end differently."""
        return False
