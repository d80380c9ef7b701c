"""FreeCell."""

from collections.abc import Container, Iterator, Set
from functools import lru_cache, partial
from itertools import filterfalse

from kibitz_protocol.errors import IllegalMove
from kibitz_protocol.notation import RANKS, SUITS, Transfer, transfer

from ..shared import text as shared_text
from ..shared.building import Building, alternates, safe_moves
from ..shared.cards import (
    EMPTY,
    Card,
    Cards,
    Pile,
    Piles,
    homeward_moves,
    shifted,
    suit_homes,
    why_not_home,
    written,
)
from ..shared.refusals import texts_in
from ..shared.rules import Position, Rules, Unseen
from ..shared.stuck import enclosed
from . import text

BUILDING = Building(alternates)
TABLEAU = tuple(f"t{n}" for n in range(1, 9))
CELLS = ("c1", "c2", "c3", "c4")
FOUNDATION_OF = {suit: f"f{n}" for n, suit in enumerate(SUITS, 1)}
FOUNDATIONS = tuple(FOUNDATION_OF.values())
STUCK_POSITIONS = 60
homes = partial(suit_homes, foundation_of=FOUNDATION_OF)

Spread = tuple[frozenset[Cards], frozenset[Card]]
"""The columns that aren't empty, and the cards in cells, in no order."""


def room(piles: Piles) -> tuple[int, int]:
    """How many cells are free, and how many columns empty."""
    return sum([not piles[name].up for name in CELLS]), sum([not piles[n].up for n in TABLEAU])


def longest_move(free: int, empty: int, *, to_empty: bool) -> int:
    return (free + 1) << (empty - to_empty)


class FreeCell(Rules):
    duel_minutes = 15
    refusals = texts_in(text)

    def deal(self, cards: Cards) -> Position:
        piles = dict.fromkeys((*CELLS, *FOUNDATION_OF.values()), EMPTY)
        for column, name in enumerate(TABLEAU):
            piles[name] = Pile(up=cards[column :: len(TABLEAU)])
        return Position(piles)

    def numbered(self, number: int) -> Cards:
        """Microsoft's shuffle."""
        row, deal = [rank + suit for rank in RANKS for suit in SUITS], []
        while row:
            number = (214013 * number + 2531011) % 2**31
            place = number // 65536 % len(row)
            deal.append(row[place])
            row[place] = row[-1]
            row.pop()
        return tuple(deal)

    def legal(self, position: Position) -> list[str]:
        piles = position.piles
        held = {name: up for name in CELLS if (up := piles[name].up)}
        filled = {name: up for name in TABLEAU if (up := piles[name].up)}
        free, spaces = _others(CELLS, held), _others(TABLEAU, filled)
        most = longest_move(len(free), len(spaces), to_empty=False)
        runs = {name: BUILDING.run(up[-most:]) for name, up in filled.items()} | held
        moves = homeward_moves(piles, runs, homes(piles))
        moves += BUILDING.moves(piles, runs.items(), filled)
        for name in filled if free else ():
            moves += _to_spaces(name, 1, free)
        if spaces:
            most = longest_move(len(free), len(spaces), to_empty=True)
            for name, run in runs.items():
                moves += _to_spaces(name, min(len(run), most), spaces)
        moves.sort()
        return moves

    def play(self, position: Position, move: str) -> Position:
        parts = transfer(move)
        assert parts
        home = position.home + (self.roles[parts.target] == "foundation")
        return Position(shifted(position.piles, *parts), home, 10 * home)

    def notes(self, position: Position, legal: list[str]) -> dict[str, str]:
        return safe_moves(position.piles, legal, FOUNDATIONS, position.piles)

    def stuck(self, position: Position, legal: list[str], unseen: Unseen) -> bool:
        piles = position.piles
        spaces, wanted = sum(room(piles)), homes(piles).keys()
        if spaces > 2:  # Cards can then be parked in more ways than the search would try.
            return False
        for name in (*CELLS, *TABLEAU):  # Parking the cards that lie on a wanted one frees it.
            if not wanted.isdisjoint(piles[name].up[-1 - spaces :]):
                return False
        columns = frozenset(piles[name].up for name in TABLEAU if piles[name].up)
        cells = frozenset(card for name in CELLS for card in piles[name].up)
        return _dead_end((columns, cells), frozenset(wanted))

    def _finishes(self, position: Position) -> bool:
        piles = position.piles
        height = {suit: len(piles[name].up) for suit, name in FOUNDATION_OF.items()}
        left, moved = [list(piles[name].up) for name in (*TABLEAU, *CELLS)], True
        while moved:
            moved = False
            for cards in left:
                while cards and cards[-1][0] == RANKS[height[cards[-1][1]]]:
                    height[cards.pop()[1]] += 1
                    moved = True
        return not any(left)

    def _why_not_between(self, source: str, target: str) -> IllegalMove | None:
        if self.roles[source] == "foundation":
            return shared_text.STAYS_HOME()
        if {source, target} <= {*CELLS}:
            return text.CELL_TO_CELL()
        return None

    def _why_not_transfer(self, position: Position, move: Transfer, head: Card) -> IllegalMove:
        (source, target, size), piles = move, position.piles
        if target in CELLS and size > 1:
            return text.CELL_HOLDS_ONE()
        if target in CELLS:
            return text.CELL_TAKEN()
        if target not in TABLEAU:
            wanted = {name: card for card, name in homes(piles).items()}
            return why_not_home(head, size, wanted.get(target))
        if size > len(BUILDING.run(piles[source].up)):
            return text.RUN_NOT_ALTERNATING(card=head)
        if head not in BUILDING.accepted(piles[target]):
            return BUILDING.why_not(head, piles[target])
        most = longest_move(*room(piles), to_empty=not piles[target].up)
        return (text.ROOM_FOR_ONE if most == 1 else text.ROOM_FOR_FEWER)(size=size, most=most)


def _others(names: tuple[str, ...], taken: Container[str]) -> tuple[str, ...]:
    return tuple(filterfalse(taken.__contains__, names))


@lru_cache(maxsize=2048)
def _to_spaces(source: str, most: int, spaces: tuple[str, ...]) -> list[str]:
    """The moves of up to `most` cards to empty piles, which take any."""
    return [written(source, to, size + 1) for size in range(most) for to in spaces]


@lru_cache(maxsize=1024)  # A player who is nearly stuck comes back to the same few tables.
def _dead_end(spread: Spread, wanted: frozenset[Card]) -> bool:
    return enclosed(spread, partial(_shuffles, wanted), STUCK_POSITIONS)


def _shuffles(wanted: Set[Card], spread: Spread) -> Iterator[Spread | None]:
    """Where moving one card leads, or None if one can go home. A run could go card by card."""
    columns, cells = spread
    if not wanted.isdisjoint(cells) or any(column[-1] in wanted for column in columns):
        yield None
    lifted = [(column[-1], columns - {column} | {column[:-1]}, cells) for column in columns]
    for card, rest, held in lifted + [(card, columns, cells - {card}) for card in cells]:
        rest -= {()}
        if len(held) < len(CELLS):
            yield rest, held | {card}
        if len(rest) < len(TABLEAU):
            yield rest | {(card,)}, held
        for column in rest:
            if card in BUILDING.fitting[column[-1]]:
                yield rest - {column} | {(*column, card)}, held
