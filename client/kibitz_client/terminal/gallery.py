"""The gallery beside a board: reactions, and the calls made at it."""

from collections import OrderedDict

from rich.text import Text

from kibitz_protocol import Event, Gallery, Game, Moved
from kibitz_protocol.notation import transfer
from kibitz_protocol.variants import Layout

from ..shared import words
from .text import figure

REACTIONS = {"*": "applause", "!": "gasp", "#": "groan", ".": "think"}
CALLS_SHOWN = 3
POSITIONS_KEPT = 16
"""In a big crowd the calls lag the game, so they may be about any of its last few positions."""


def reaction_lines(gallery: Gallery, *, with_keys: bool) -> list[Text]:
    """Without the keys that send them, only those that somebody has sent."""
    counts = ((key, name, gallery.reactions.get(name, 0)) for key, name in REACTIONS.items())
    return [
        figure(f"{key} " * with_keys + name.capitalize(), count or "")
        for key, name, count in counts
        if with_keys or count
    ]


class Calls:
    """One spectator's calls in a game, and the others'. Each one answered joins the `tally`."""

    def __init__(self, layout: Layout, tally: list[bool]) -> None:
        self._places, self._tally = {place.id: place for place in layout.piles}, tally
        self.own: str | None = None
        """The move called at the position on show."""
        self._past = OrderedDict[int, tuple[Game, str | None]]()
        self._others: Gallery | None = None

    def settle(self, before: Game, event: Event) -> bool:
        """Whether it is the move that was called."""
        called, self.own = self.own, None
        played = event.move if isinstance(event, Moved) else None
        self._past[before.seq] = before, played
        if len(self._past) > POSITIONS_KEPT:
            self._past.popitem(last=False)
        if not (called and played):
            return False
        self._tally.append(self._alike(called, played, before))
        return self._tally[-1]

    def update(self, gallery: Gallery) -> None:
        if gallery.calls:
            self._others = gallery

    def lines(self, game: Game) -> list[Text]:
        """The calls made now, or else the latest that were, marked right or wrong."""
        lines = [figure("You called", f"{sum(self._tally)} of {len(self._tally)}")]
        if (others := self._others) and (others.seq == game.seq or others.seq in self._past):
            then, played = (game, None) if others.seq == game.seq else self._past[others.seq]
            for move in sorted(others.calls, key=lambda move: -others.calls[move])[:CALLS_SHOWN]:
                right = played and self._alike(move, played, then)
                mark = "?" if then is game else "✓" if right else "✗"
                lines.append(figure(f"{mark} {self.name(move, then)}", f" ×{others.calls[move]}"))
        return lines

    def name(self, move: str, game: Game) -> str:
        """`7♥ on 8♠`, `A♣ home`, `K♠ to a space`, `4♦ to a cell` or `draw`."""
        if not (parts := transfer(move)):
            return move
        card, place = words.card(words.moved_card(game, move) or ""), self._places[parts.target]
        if place.role == "foundation":
            return f"{card} home"
        if pile := game.piles[place.id]:
            return f"{card} on {words.card(pile[-1])}"
        return f"{card} to a {'cell' if place.role == 'cell' else 'space'}"

    def _alike(self, called: str, played: str, game: Game) -> bool:
        """One empty column, or cell, is as good as another."""
        one, other = transfer(called), transfer(played)
        if not (one and other) or one.target == other.target:
            return called == played
        empty = not (game.piles[one.target] or game.piles[other.target])
        same_role = self._places[one.target].role == self._places[other.target].role
        return empty and same_role and (one.source, one.size) == (other.source, other.size)
