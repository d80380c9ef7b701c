"""Klondike reduced to what decides a game, as bit sets.

Twins are the two cards of one rank and colour. It never matters which twin a card lies on, since
it can cross to the other whenever that is free. So the tableau is just the set of face-up cards
and, among them, the anchors: those that lie on a face-down card or, kings aside, on the table.
Drawing is no step either: every card that it reaches in the talon (waste and stock) is in play.

A card's number is 4 × (rank − 1) + 0…3, arranged so that its twin is `card ^ 1`, the pair that it
fits on is 4 higher, and the next of its suit is `(card + 4) ^ 2`.
"""

from functools import lru_cache

from kibitz_protocol.notation import FACE_DOWN

from ..shared.cards import DECK, RANK, is_red
from ..shared.rules import Position
from .rules import FOUNDATION_OF, TABLEAU

NUMBER = {
    card: 4 * (RANK[card] - 1) + 2 * (is_red(card) ^ RANK[card] % 2) + (card[1] in "HS")
    for card in DECK
}
CARD = {number: card for card, number in NUMBER.items()}
UNSEEN = 60
"""The number of an unseen talon card. One in pile `tN` is `UNSEEN + N`. No step moves them."""

CARDS = (1 << 52) - 1
KINGS = 0xF << 48
PAIRS = CARDS // 3
"""One bit of each pair of twins."""
PILES = len(TABLEAU)
WON = KINGS << 4
"""What complete foundations want."""
ANY = -1
TAKEN_BACK = 1 << 56
"""A flag in the set of cards that may move next: more preparation may come first."""

State = tuple[int, int, int, bytes, int, int]
"""Face-up cards, anchors, the card that each foundation wants, the talon, how much of it is waste
(0 if that makes no difference), and the cards that may move next (see `Model.steps`)."""
Step = tuple[int, bool]
"""A card, and whether it goes home rather than to the tableau."""


def members(cards: int) -> list[int]:
    """The numbers in a set of cards, highest first."""
    found = []
    while cards:
        found.append(card := cards.bit_length() - 1)
        cards ^= 1 << card
    return found


@lru_cache(maxsize=1024)
def home_cards(wanted: int) -> int:
    """The cards on foundations that want these."""
    cards = 0
    for card in members(wanted):
        while card > 3:
            card = (card - 4) ^ 2
            cards |= 1 << card
    return cards


@lru_cache(maxsize=1024)
def foundations(wanted: int) -> tuple[int, int]:
    """The wanted cards that are safe to send home, and the top cards that aren't safe there.

    A card is safe once all that could be built on it, and on those, could go home instead.
    """
    cards = sorted(members(wanted), key=lambda card: (card ^ card >> 1 & 2) & 3)  # Twins together.
    height = [card // 4 for card in cards]
    safe = unsafe = 0
    for suit, card in enumerate(cards):
        limit = min(height[suit ^ 1] + 3, height[suit ^ 2] + 2, height[suit ^ 3] + 2)
        if height[suit] < limit:
            safe |= 1 << card
        elif height[suit] > limit:
            unsafe |= 1 << ((card - 4) ^ 2)
    return safe, unsafe


def free(up: int, anchors: int) -> int:
    """Pairs of twins of which one tops a pile. Shifted down by 4, the cards that have a place."""
    covered = (up & ~anchors) << 4
    one = (up | up >> 1) & ~(covered | covered >> 1)
    two = up & up >> 1 & ~(covered & covered >> 1)
    spaces = KINGS << 4 if (anchors | up & KINGS).bit_count() < PILES else 0
    return ((one | two) & PAIRS) * 3 | spaces


class Model:
    """A position's fixed part, its face-down cards, and the steps between its states."""

    def __init__(self, draw: int, position: Position) -> None:
        self.draw, piles = draw, position.piles
        self.below: dict[int, tuple[int, ...]] = {}
        """For each card that is or will be an anchor, the cards beneath it, bottom to top."""
        up = anchors = wanted = 0
        for n, name in enumerate(TABLEAU, 1):
            down, shown = piles[name]
            up |= sum(1 << NUMBER[card] for card in shown)
            column = tuple(NUMBER.get(card, UNSEEN + n) for card in down + shown[:1])
            for depth, card in enumerate(column):
                self.below[card] = column[:depth]
            if down or (shown and RANK[shown[0]] < 13):
                anchors |= 1 << column[-1]
        for suit, name in FOUNDATION_OF.items():
            home = piles[name].up
            wanted |= 1 << ((NUMBER[home[-1]] + 4) ^ 2 if home else NUMBER["A" + suit])
        waste = piles["waste"].up
        cards = waste + piles["stock"].down[::-1]
        talon = bytes(UNSEEN if card == FACE_DOWN else NUMBER[card] for card in cards)
        self.start: State = (up, anchors, wanted, talon, self._offset(len(waste), talon), ANY)
        self._hash = hash((draw, frozenset(self.below)))

    def __eq__(self, other: object) -> bool:
        """Equal models make the same steps from the same state."""
        return isinstance(other, Model) and (self.draw, self.below) == (other.draw, other.below)

    def __hash__(self) -> int:
        return self._hash

    def _offset(self, waste: int, talon: bytes) -> int:
        return waste if waste % self.draw and waste < len(talon) else 0

    def reachable(self, talon: bytes, waste: int) -> bytes:
        """The talon cards that drawing brings into play; some may be listed twice."""
        draw = self.draw
        if draw == 1:
            return talon
        this_pass = talon[waste - 1 :: draw] if waste else b""
        return this_pass + talon[draw - 1 :: draw] + talon[-1:]

    def allows(self, state: State, step: Step) -> bool:
        """Whether the rules permit a step, be it worth taking or not."""
        up, anchors, wanted, talon, waste, _ = state
        card, home = step
        tops = free(up, anchors)
        if up >> card & 1:
            movable = wanted & tops if home else anchors & tops >> 4
        elif card in self.reachable(talon, waste):
            movable = wanted if home else tops >> 4
        else:
            movable = tops >> 4 if not home and wanted >> ((card + 4) ^ 2) & 1 else 0
        return bool(movable >> card & 1)

    def after(self, state: State, step: Step, then: int = ANY) -> State:
        """The state after a step that is possible."""
        up, anchors, wanted, talon, waste, _ = state
        card, home = step
        bit = 1 << card
        if anchors & bit:
            anchors ^= bit
            if below := self.below[card]:
                turned = 1 << below[-1]
                up |= turned & CARDS
                if len(below) > 1 or not turned & KINGS:
                    anchors |= turned
        elif not up & bit:
            place = talon.find(card)
            if place >= 0:
                talon = talon[:place] + talon[place + 1 :]
                waste = self._offset(place, talon)
            else:
                wanted ^= bit | 1 << ((card + 4) ^ 2)
        if home:
            return up & ~bit, anchors, wanted ^ (bit | 1 << ((card + 4) ^ 2)), talon, waste, then
        return up | bit, anchors, wanted, talon, waste, then

    def steps(self, state: State) -> list[tuple[Step, State]]:
        """Enough steps to win if a win exists.

        A safe card goes home at once, unless taking it would shift the cards that a draw of three
        reaches. Taking a card back, or from the talon in draw one, can always wait until a step
        needs that card; so it must be followed by such a step, or by more preparation for one.
        """
        up, anchors, wanted, talon, waste, allowed = state
        after, tops = self.after, free(up, anchors)
        safe, back = foundations(wanted)
        homeward, placeable = wanted & up & tops & allowed, tops >> 4
        if allowed == ANY:
            if sure := homeward & safe:
                step = (members(sure)[-1], True)
                return [(step, after(state, step))]
            for card in talon if self.draw == 1 else b"" if waste else talon[-1:]:
                if safe >> card & 1:
                    return [((card, True), after(state, (card, True)))]
        found = []
        if homeward:
            found += [((card, True), after(state, (card, True))) for card in members(homeward)]
        if movable := anchors & placeable & allowed:
            found += [((card, False), after(state, (card, False))) for card in members(movable)]
        preparing = ANY if allowed & TAKEN_BACK else allowed
        to_home = wanted if allowed == ANY else 0
        to_pile = placeable & (preparing & ~tops if self.draw == 1 else allowed)
        either = to_home | to_pile
        for card in self.reachable(talon, waste):
            if either >> card & 1:
                if to_home >> card & 1:
                    found.append(((card, True), after(state, (card, True))))
                if to_pile >> card & 1:
                    then = served_by(card) if self.draw == 1 else ANY
                    found.append(((card, False), after(state, (card, False), then)))
        if back := back & placeable & preparing:
            for card in members(back):
                then = TAKEN_BACK if tops >> card & 1 else TAKEN_BACK | served_by(card)
                found.append(((card, False), after(state, (card, False), then)))
        return found


def takes_back(state: State, step: Step) -> bool:
    return bool(home_cards(state[2]) >> step[0] & 1)


def served_by(card: int) -> int:
    """The cards that fit on this one, and its twin, which can hand over its load and go home."""
    return 3 << (card & ~1) >> 4 | 1 << (card ^ 1)
