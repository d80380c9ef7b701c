"""A far easier Klondike, quick to decide. What is lost even here is lost in the real game.

Here any talon card, and any card that has ever been home, may be on the tableau or off it as suits
each move. A move needs only some arrangement in which every face-up card has a place.
"""

from .model import ANY, CARDS, KINGS, PAIRS, PILES, Model, State, home_cards, members

EFFORT = 50
"""New states that one question may examine before the state counts as hopeful."""
MEMORY = 200_000
THROUGH = [home_cards(1 << ((card + 4) ^ 2)) for card in range(52)]
"""Each card with the lower ones of its suit."""


class Bound:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._talon = sum(1 << card for card in model.start[3])
        self._known: dict[tuple[int, int], bool] = {}
        self._effort = 0

    def hopeful(self, state: State) -> bool:
        """False only if the state can't be won."""
        if len(self._known) > MEMORY:
            self._known.clear()
        self._effort = EFFORT
        return self._clears(state[0] & ~self._talon, state[1], state[2]) is not False

    def _clears(self, up: int, anchors: int, wanted: int) -> bool | None:
        """Whether every anchor can be moved, or None if the effort ran out."""
        if not anchors or (anchors, wanted) in self._known:
            return self._known.get((anchors, wanted), True)
        if not self._effort:
            return None
        self._effort -= 1
        name, spaces = (anchors, wanted), PILES - anchors.bit_count()
        placed = up & ~anchors
        spare = placed | self._talon | home_cards(wanted)
        waiting = members(wanted & spare)
        while waiting:
            card = waiting.pop()
            if _arranges(placed & ~(1 << card), spare & ~THROUGH[card], anchors, spaces):
                placed &= ~(1 << card)
                wanted ^= 1 << card | 1 << ((card + 4) ^ 2)
                waiting = members(wanted & spare)
        clears: bool | None = False
        for card in members(anchors):
            bit = 1 << card
            others = anchors ^ bit
            home = bool(wanted & bit) and _arranges(placed, spare & ~THROUGH[card], others, spaces)
            if home or _arranges(placed | bit, spare | bit, others, spaces):
                state = (placed | anchors, anchors, wanted, b"", 0, ANY)
                clears = self._clears(*self._model.after(state, (card, home))[:3])
                if clears is not False:
                    break
        if clears is not None:
            self._known[name] = clears
        return clears


def _arranges(placed: int, spare: int, anchors: int, spaces: int) -> bool:
    """Whether the `placed` cards can all hang from anchors or empty piles, by `spare` links."""
    anchor, both_anchors = (anchors | anchors >> 1) & PAIRS, anchors & anchors >> 1 & PAIRS
    one, two = (placed | placed >> 1) & PAIRS, placed & placed >> 1 & PAIRS
    while True:  # The pairs of which one card, or two, must be there to carry the rest.
        more_one = one | (one << 4 & ~anchor | two << 4 & ~both_anchors) & CARDS
        more_two = two | two << 4 & ~anchor & CARDS
        if more_one == one and more_two == two:
            break
        one, two = more_one, more_two
    if one & ~(spare | spare >> 1) or two & ~(spare & spare >> 1):
        return False
    return (one & KINGS).bit_count() + (two & KINGS).bit_count() <= spaces
