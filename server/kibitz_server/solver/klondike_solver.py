"""Klondike with every card known: what to try first, and the real moves of a win."""


from ..rules.base import Position
from ..rules.cards import RANK, Card, Piles, fits
from ..rules.klondike import FOUNDATION_OF, TABLEAU, Klondike
from .klondike import ANY, CARD, KINGS, State, Step, Table, members
from .search import Puzzle

P = dict(h=2, b=1, t=1, f=0.3, m=1, s=0, p=1)


class KlondikePuzzle(Puzzle[State, Step]):
    capacity = 400_000

    def __init__(self, rules: Klondike, position: Position) -> None:
        self._rules, self._position = rules, position
        self._table = Table(rules.draw, position)
        self._buried: dict[int, tuple[int, float]] = {}
        self.start = self._table.start

    def steps(self, state: State) -> list[tuple[Step, State]]:
        return self._table.steps(state)

    def key(self, state: State) -> State:
        return state

    def won(self, state: State) -> bool:
        return state[2] == KINGS << 4

    def rank(self, state: State) -> tuple[int, float]:
        up, anchors, _, talon, _, allowed = state
        if anchors not in self._buried:
            columns = [(*self._table.below[card], card) for card in members(anchors)]
            self._buried[anchors] = sum(map(len, columns)), sum(map(_tangle, columns))
        buried, cost = self._buried[anchors]
        return (
            buried + len(talon),
            buried,
            len(talon),
            2 * (buried + len(talon)) + up.bit_count(),
        )[P["s"]], cost + P["t"] * len(talon) + P["f"] * up.bit_count() + P["m"] * (allowed != ANY)

    def line(self, steps: list[Step]) -> list[str]:
        position, line = self._position, []
        for step in steps:
            for move in moves_for(self._rules, position, step):
                position = self._rules.play(position, move)
                line.append(move)
        return line


def _tangle(column: tuple[int, ...]) -> float:
    cost = 0.0
    for depth, card in enumerate(column):
        cost += P["h"]
        for lower in column[:depth]:
            cost += P["b"] * (lower < card and CARD[lower][1] == CARD[card][1]) + P["p"] * (
                lower >> 1 == (card + 4) >> 1
            )
    return cost


def moves_for(rules: Klondike, position: Position, step: Step) -> list[str]:
    """The real moves of a step: any draws, or the move that uncovers the card, and then its own."""
    card, home = CARD[step[0]], step[1]
    piles = position.piles
    target = FOUNDATION_OF[card[1]] if home else _place_for(piles, card)
    if card in piles["waste"].up or card in piles["stock"].down:
        draws = []
        while position.piles["waste"].up[-1:] != (card,):
            position = rules.play(position, "draw")
            draws.append("draw")
        return [*draws, f"waste-{target}"]
    source = next(name for name, pile in piles.items() if card in pile.up)
    run = piles[source].up[piles[source].up.index(card) :]
    if home and len(run) > 1:
        return [_move(source, _place_for(piles, run[1]), len(run) - 1), f"{source}-{target}"]
    return [_move(source, target, len(run))]


def _place_for(piles: Piles, card: Card) -> str:
    """A pile that accepts the card: of two, the one whose top card is further from going home."""
    if RANK[card] == 13:
        return next(name for name in TABLEAU if not piles[name].up)
    tops = {name: up[-1] for name in TABLEAU if (up := piles[name].up) and fits(card, up[-1])}
    return min(tops, key=lambda name: len(piles[FOUNDATION_OF[tops[name][1]]].up))


def _move(source: str, target: str, size: int) -> str:
    return f"{source}-{target}x{size}" if size > 1 else f"{source}-{target}"
