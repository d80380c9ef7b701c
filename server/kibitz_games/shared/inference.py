"""What a game's public events tell of its deal."""

from collections import Counter
from collections.abc import Mapping, Sequence

from kibitz_protocol import Event, Moved, Undone
from kibitz_protocol.notation import FACE_DOWN

from .cards import Card, Cards, Pile
from .rules import Position, Rules

Shown = Mapping[str, Sequence[str]]


def known_deal(rules: Rules, events: Sequence[Event]) -> Cards:
    """The deal, with `FACE_DOWN` for each card that the events don't show.

    The game is played again with a token for each unknown card, and a token that comes face up is
    read off the event.
    """
    tokens = tuple(f"?{place}" for place in range(len(rules.deck)))
    faces = _read_off(rules.deal(tokens), events[0].piles)
    way = [rules.deal(tuple(faces.get(token, token) for token in tokens))]
    for event in events:
        if isinstance(event, Undone):
            way.pop()
            way[-1] = _with(faces, way[-1])
        elif isinstance(event, Moved):
            way.append(_follow(rules, way[-1], event, faces))
    return tuple(faces.get(token, FACE_DOWN) for token in tokens)


def _follow(rules: Rules, before: Position, event: Moved, faces: dict[str, Card]) -> Position:
    """The position after the move. It adds what that shows to `faces`."""
    while True:
        after = rules.play(before, event.move)
        if not (news := _read_off(after, event.piles) or _deduced(rules, before, event, faces)):
            return after
        faces.update(news)
        before = _with(news, before)


def _read_off(position: Position, shown: Shown) -> dict[str, Card]:
    return {
        token: card
        for name, cards in shown.items()
        if len(view := position.piles[name].view()) == len(cards)
        for token, card in zip(view, cards, strict=True)
        if token[0] == "?" != card[0]
    }


def _deduced(
    rules: Rules, before: Position, event: Moved, faces: Mapping[str, Card]
) -> dict[str, Card]:
    """Name a card that moved on as soon as it turned up, by trying which card would do that."""
    for name, pile in rules.play(before, event.move).piles.items():
        for token in (card for card in pile.up if card[0] == "?"):
            for card in Counter(rules.deck) - Counter(faces.values()):
                after = rules.play(_with({token: card}, before), event.move)
                if len(after.piles[name].view()) == len(event.piles[name]):
                    return {token: card}
    return {}


def _with(faces: Mapping[str, Card], position: Position) -> Position:
    def named(cards: Cards) -> Cards:
        return tuple(faces.get(card, card) for card in cards)

    piles = {name: Pile(named(down), named(up)) for name, (down, up) in position.piles.items()}
    return position._replace(piles=piles)
