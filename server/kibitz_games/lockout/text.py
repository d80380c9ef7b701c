"""Lockout's rules in brief, and its words, as clients show them."""

from kibitz_protocol.pages import Term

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
    "hand": Term(
        label="Card in hand",
        text="The card in your hand must be placed before anything else moves.",
    ),
    "ace": Term(
        label="Ace", text="An ace must go to the row at once, where it starts a foundation."
    ),
    "park": Term(label="Park", text="It waits in the row, as a loose card."),
    "lock": Term(
        label="Lock", text="A card in this slot locks the group above, which then moves only whole."
    ),
    "lift": Term(
        label="Lift", text="It takes the loose card up with it as a group, and frees that slot."
    ),
    "push": Term(
        label="Push out", text="The ace takes this slot, and the loose card comes into your hand."
    ),
    "penalty": Term(
        label="Penalty", text="It goes face down, out of play until the pile closes.", costly=True
    ),
    "turn": Term(
        label="Turn",
        text="Once in a game: the open pile's top card turns up, and there are no more penalties.",
        costly=True,
    ),
    "open": Term(label="Open", text="Penalties go here, face down, until its last card closes it."),
    "locked": Term(
        label="Locked",
        text="While a card lies in the slot beneath, it moves only whole, to the tableau.",
    ),
}
