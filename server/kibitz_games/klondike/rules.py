"""Klondike, drawing three cards or one."""

from functools import lru_cache, partial

from kibitz_protocol.errors import IllegalMove
from kibitz_protocol.notation import FACE_DOWN, SUITS, Transfer, transfer
from kibitz_protocol.variants import Variant

from ..shared.building import Building, alternates, safe_moves
from ..shared.cards import (
    EMPTY,
    KINGS,
    RANK,
    Card,
    Cards,
    Pile,
    homeward_moves,
    shifted,
    suit_homes,
    why_not_home,
)
from ..shared.refusals import texts_in
from ..shared.rules import Position, Rules, Unseen
from ..shared.stuck import dead_end, hopeless, turns_up
from . import text

BUILDING = Building(alternates, on_space=KINGS)
TABLEAU = tuple(f"t{n}" for n in range(1, 8))
FOUNDATION_OF = {suit: f"f{n}" for n, suit in enumerate(SUITS, 1)}
FOUNDATIONS = tuple(FOUNDATION_OF.values())
_TOP_CARD_ONLY, _HOMEWARD = ("waste", *FOUNDATIONS), ("waste", *TABLEAU)
_homes = partial(suit_homes, foundation_of=FOUNDATION_OF)


class Klondike(Rules):
    """A position's `extra` counts the times that the waste has been turned over."""

    refusals = texts_in(text)

    def __init__(self, variant: Variant, draw: int, free_passes: int, pass_cost: int) -> None:
        super().__init__(variant)
        self.draw = draw
        self._free_passes, self._pass_cost = free_passes, pass_cost

    def deal(self, cards: Cards) -> Position:
        dealt = iter(cards)
        columns: list[list[Card]] = [[] for _ in TABLEAU]
        for row in range(len(TABLEAU)):
            for column in columns[row:]:
                column.append(next(dealt))
        piles = {"stock": Pile(down=tuple(dealt)[::-1]), "waste": EMPTY}
        piles |= dict.fromkeys(FOUNDATIONS, EMPTY)
        for name, column in zip(TABLEAU, columns, strict=True):
            piles[name] = Pile(tuple(column[:-1]), (column[-1],))
        return Position(piles, extra=0)

    def legal(self, position: Position) -> list[str]:
        if self.won(position):
            return []
        piles = position.piles
        runs = [(name, piles[name].up) for name in TABLEAU]
        runs += [(name, piles[name].up[-1:]) for name in _TOP_CARD_ONLY]
        moves = BUILDING.moves(piles, runs, TABLEAU)
        moves += homeward_moves(piles, _HOMEWARD, _homes(piles))
        if piles["waste"].up or piles["stock"].down:
            moves.append("draw")
        moves.sort()
        return moves

    def play(self, position: Position, move: str) -> Position:
        parts = transfer(move)
        if parts is None:
            return self._draw(position)
        source, target, size = parts
        before, home, score, passes = position
        piles = shifted(before, source, target, size)
        if target in FOUNDATIONS:
            home, score = home + 1, score + 10
        elif source == "waste":
            score += 5
        elif source in FOUNDATIONS:
            home, score = home - 1, max(0, score - 15)
        if len(piles[source].down) < len(before[source].down):
            score += 5
        return Position(piles, home, score, passes)

    def _draw(self, position: Position) -> Position:
        before, home, score, passes = position
        piles = before.copy()
        stock, waste = before["stock"].down, before["waste"].up
        if stock:
            piles["stock"] = Pile(stock[: -self.draw], ())
            piles["waste"] = Pile((), waste + stock[: -self.draw - 1 : -1])
        else:
            piles["stock"], piles["waste"] = Pile(waste[::-1], ()), EMPTY
            passes += 1
            if passes > self._free_passes:
                score = max(0, score - self._pass_cost)
        return Position(piles, home, score, passes)

    def notes(self, position: Position, legal: list[str]) -> dict[str, str]:
        """In draw three, taking a card from the waste changes which others come up."""
        return safe_moves(
            position.piles, legal, FOUNDATIONS, TABLEAU if self.draw > 1 else _HOMEWARD
        )

    def reachable(self, position: Position) -> Cards:
        """The stock and waste cards that drawing alone can bring into play."""
        waste = position.piles["waste"].up
        talon, step = waste + position.piles["stock"].down[::-1], self.draw
        this_pass = talon[len(waste) - 1 :: step] if waste else ()
        return this_pass + talon[step - 1 :: step] + talon[-1:]

    def stuck(self, position: Position, legal: list[str], unseen: Unseen) -> bool:
        piles = position.piles
        if "stock" in unseen:
            return False
        for move in legal:
            if "-f" in move or move[0] == "w":
                return False
        talon = frozenset(self.reachable(position))
        if _opens(talon, position) or turns_up(piles, legal):
            return False
        # Drawing changes nothing else, so a player who goes round the stock hits the cache.
        return _dead_end(self, tuple(map(piles.__getitem__, TABLEAU + FOUNDATIONS)), talon)

    def _finishes(self, position: Position) -> bool:
        piles = position.piles
        waste, stock = list(piles["waste"].up), list(piles["stock"].down)
        if self.draw == 1 or not (waste or stock):
            return True  # The lowest card that isn't home is always within reach.
        height = {suit: len(piles[name].up) for suit, name in FOUNDATION_OF.items()}
        columns = [list(piles[name].up) for name in TABLEAU]
        columns.append(waste)
        idle_passes, moved = 0, True
        while (waste or stock) and idle_passes < 2:
            sources, moved = columns if moved else (waste,), False
            for cards in sources:
                while cards and RANK[cards[-1]] == height[cards[-1][1]] + 1:
                    height[cards.pop()[1]] += 1
                    moved = True
            if moved:
                idle_passes = 0
            elif stock:
                waste += stock[: -self.draw - 1 : -1]
                del stock[-self.draw :]
            else:
                stock, idle_passes = waste[::-1], idle_passes + 1
                waste.clear()
        return not (waste or stock)

    def _why_not_plain(self, position: Position, move: str) -> IllegalMove:
        if move == "draw":
            return text.NOTHING_TO_DRAW()
        return text.CARDS_TURN_THEMSELVES()

    def _why_not_transfer(self, position: Position, move: Transfer, head: Card) -> IllegalMove:
        source, target, size = move
        if size > 1 and source not in TABLEAU:
            only = text.TOP_OF_WASTE_ONLY if source == "waste" else text.TOP_OF_FOUNDATION_ONLY
            return self._refusal(only, source)
        if target in TABLEAU:
            return BUILDING.why_not(head, position.piles[target])
        wanted = {name: card for card, name in _homes(position.piles).items()}
        return why_not_home(head, size, wanted.get(target))


def _opens(talon: frozenset[Card], position: Position) -> bool:
    """Whether one of these cards can be played."""
    piles = position.piles
    for name in TABLEAU:
        if not talon.isdisjoint(BUILDING.accepted(piles[name])):
            return True
    return not talon.isdisjoint(_homes(piles))


@lru_cache(maxsize=128)  # Each takes 1.4 KB, and serves one game while it is nearly stuck.
def _dead_end(rules: Klondike, table: tuple[Pile, ...], talon: frozenset[Card]) -> bool:
    """Whether the tableau and foundations, with these cards to draw, offer no way forward."""
    piles = {"stock": EMPTY, "waste": EMPTY}
    for name, (down, up) in zip(TABLEAU + FOUNDATIONS, table, strict=True):
        piles[name] = Pile((FACE_DOWN,) * len(down), up)
    start = Position(piles, home=sum(len(piles[name].up) for name in FOUNDATIONS), extra=0)
    foundations = [piles[name].up for name in FOUNDATIONS]
    if hopeless(
        BUILDING, table[: len(TABLEAU)], _homes(piles).keys(), spares=foundations, talon=talon
    ):
        return True
    return dead_end(
        start,
        lambda position: (rules.play(position, move) for move in rules.legal(position)),
        lambda position: frozenset(map(position.piles.__getitem__, TABLEAU)),
        partial(_opens, talon),
    )
