"""Lockout's rules in brief, its words, its lesson and its refusals, as clients show them."""

from kibitz_protocol.variants import Lesson, Step, Term

from ..shared.refusals import RefusalText

TEXT = """\
Bring all 52 cards home. Foundations grow in the row of four slots, up in suit from the ace, and \
never give a card back. You go through the stock once.

The tableau, the lockout groups and the closed penalty piles are all built down in alternating \
colours, and runs move freely between them. An empty tableau pile takes only a king, and so does \
a penalty pile that was closed and then cleared. A loose card in the row may move to any of \
them, which frees its slot. Before the first draw, \
row cards that fit the tableau must move there.

Draw one card into your hand, and place it before you do anything else. It may always go home or \
on a pile that it fits. If no tableau pile takes it, it may go to an empty row slot. If the row \
is full too, you may lift or take a penalty.

An ace, drawn or uncovered, goes to the row at once. If the row is full it replaces a loose \
card, which comes into your hand.

Lift: when the card in hand fits a loose row card and the lockout place above is empty, both \
move up there as a group, and the slot is free again.

Lock: a group is locked while any card lies in the slot beneath it. It can still be built on, \
but it moves only whole, and only onto the tableau.

Penalty: the card goes face down on the open penalty pile. The first pile closes with its fifth \
card, the next with its sixth, and so on. The closing card lies face up, and the pile then \
plays like the tableau.

Turn: once in a game, when the stock is empty, you may turn up the top of the open penalty pile \
and close it. After that there are no more penalties.

Score: 10 for each card home."""


GLOSSARY = {
    "opening": Term(
        label="Opening",
        text="Before the first draw, row cards that fit the tableau must move there.",
    ),
    "hand": Term(label="Card in hand", text="Place the card in your hand first."),
    "ace": Term(label="Ace", text="An ace must go to the row at once."),
    "park": Term(label="Park", text="It waits in the row, as a loose card."),
    "lock": Term(label="Lock", text="The group above can then move only whole."),
    "lift": Term(label="Lift", text="Both cards go up as a group, freeing the slot."),
    "push": Term(label="Push out", text="The loose card comes into your hand."),
    "penalty": Term(label="Penalty", text="It lies face down until the pile closes.", costly=True),
    "turn": Term(
        label="Turn",
        text="Once a game, the open pile's top card turns up, and penalties end.",
        costly=True,
    ),
    "open": Term(label="Open", text="Penalties go here, face down, until its last card closes it."),
    "locked": Term(
        label="Locked",
        text="While a card lies in the slot beneath, it moves only whole, to the tableau.",
    ),
}

_PICTURE = {
    "stock": "?? " * 28,
    "waste": "5H",
    "f1": "TS",
    "f2": "AS 2S",
    "f3": "6S",
    "f4": "AD",
    "l1": "6D 5C 4H",
    "t1": "QH",
    "t2": "?? TD",
    "t3": "?? ?? QC",
    "t4": "?? ?? ?? TC",
    "p1": "?? ?? ?? 3C",
    "p2": "??",
}
LESSON = Lesson(
    steps=[
        Step(
            roles=["foundation"],
            label="The row",
            text="Each ace takes a slot here, and its suit goes home on it. "
            "Until then, a slot can hold one loose card.",
        ),
        Step(
            roles=["stock", "waste", "tableau"],
            label="One pass",
            text="Draw a card and place it at once: on the tableau if it fits, "
            "down in alternating colours, or else in an empty slot.",
        ),
        Step(
            roles=["lockout"],
            label="Lift",
            text="Row full? Put your card on a loose one that it fits, and both move up here. "
            "A card in the slot beneath locks them.",
        ),
        Step(
            roles=["penalty"],
            label="Penalty",
            text="A card with no place is buried here. "
            "Once a pile fills up and closes, you can dig its cards out again.",
        ),
    ],
    piles={name: cards.split() for name, cards in _PICTURE.items()},
    locked=["l1"],
    notes={"p2": "open", "waste-l3": "lift", "waste-p2": "penalty"},
    caption="The row is full, and the tableau won't take the 5♥ in hand. It can lift the 6♠, or "
    "go to the open penalty pile. The 10♠ locks the group above it, and the first penalty pile "
    "has closed.",
)

_LABEL = "{label} and {open_label} are piles' names on screen, such as Penalty 2."
_TURN = "The turn is the move that turns up the top of the open penalty pile."

HAND_FIRST = RefusalText("hand_first", "Place the {card} in your hand first.")
ACE_FIRST = RefusalText("ace_first", "The {card} must go to the row first.")
OPENING_MOVES_FIRST = RefusalText(
    "opening_moves_first", "Before the first draw, row cards that fit the tableau must move there."
)
ONLY_DRAWN_TO_HAND = RefusalText(
    "only_drawn_to", "Only drawn cards go to the hand.", when={"variant": "lockout"}
)

TURN_USED = RefusalText("turn_used", "The turn has been used: there is one in a game.", note=_TURN)
TURN_TOO_SOON = RefusalText("turn_too_soon", "The turn waits until the stock is empty.", note=_TURN)
NOTHING_TO_TURN = RefusalText("nothing_to_turn", "The open pile is empty.")
NO_OPEN_PENALTY = RefusalText(
    "no_open_penalty", "After the turn there is no open penalty pile.", note=_TURN
)
PENALTY_NOT_OPEN = RefusalText(
    "penalty_not_open", "{label} isn't open yet: {open_label} is.", note=_LABEL
)

ACE_TO_EMPTY_SLOT = RefusalText(
    "ace_to_empty_slot", "The {card} must take an empty row slot while there is one."
)
ACE_TO_ROW = RefusalText(
    "ace_to_row", "The ace must go, by itself, to a row slot that isn't a foundation."
)
GROUP_LOCKED = RefusalText(
    "group_locked", "{label} is locked: it moves only whole, onto the tableau.", note=_LABEL
)
ONTO_LOOSE_CARD = RefusalText("onto_loose_card", "Nothing is built on a loose card in the row.")
LIFT_INSTEAD = RefusalText(
    "lift_instead",
    "Nothing is built on a loose card in the row. To lift it, go to {label}.",
    note=_LABEL,
)
HAND_ONLY = RefusalText("hand_only", "Only a card in hand can go to {label} now.", note=_LABEL)
FITS_TABLEAU = RefusalText(
    "fits_tableau", "The {card} fits the tableau, so it must be built on a pile or go home."
)
ROW_SLOT_EMPTY = RefusalText(
    "row_slot_empty", "The {card} can't be lifted or penalised while a row slot is empty."
)
NOTHING_TO_LIFT = RefusalText(
    "nothing_to_lift", "A lift needs a loose card that the {card} fits, in the row beneath."
)
