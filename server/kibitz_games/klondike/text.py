"""Klondike's rules in brief and its refusals, as clients show them."""

from ..shared.refusals import RefusalText

_TEXT = """\
Bring all 52 cards home to the four foundations, each built up in suit from the ace.

Build the tableau down in alternating colours. Any face-up card may move with the cards on it. \
An empty pile takes only a king. A face-down card turns up when it is uncovered, and a card may \
come back from a foundation.

Drawing turns {cards} from the stock onto the waste, whose top card is in play. When the stock \
is empty, drawing turns the waste over, as often as you like.

Score: 10 for a card home, 5 from waste to tableau, 5 for a card turned up, and −15 for a card \
taken back. Turning the waste over costs {cost}."""

DRAW_THREE = _TEXT.format(cards="three cards", cost="20 from the third time on")
DRAW_ONE = _TEXT.format(cards="one card", cost="100")

NOTHING_TO_DRAW = RefusalText("nothing_to_draw", "The stock and the waste are both empty.")
CARDS_TURN_THEMSELVES = RefusalText(
    "cards_turn_themselves",
    "Klondike has no turn: cards turn up by themselves, and draw turns the waste over.",
)
TOP_OF_WASTE_ONLY = RefusalText(
    "top_card_only", "Only the top card of the waste can move.", when={"pile": "waste"}
)
TOP_OF_FOUNDATION_ONLY = RefusalText("top_card_only", "Only the top card of a foundation can move.")
