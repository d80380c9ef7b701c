"""FreeCell's rules in brief and its refusals, as clients show them."""

from ..shared.refusals import RefusalText

TEXT = """\
Bring all 52 cards home to the four foundations, each built up in suit from the ace. Every card \
is face up from the start, and none comes back from a foundation.

Build the columns down in alternating colours. An empty column takes any card. Each of the four \
cells holds any one card until you have a place for it.

A run moves at once if it could have moved card by card: one more card than you have free cells, \
doubled for each empty column other than the one it goes to.

Score: 10 for each card home."""

CELL_TO_CELL = RefusalText("cell_to_cell", "A card doesn't move from cell to cell.")
CELL_HOLDS_ONE = RefusalText("cell_holds_one", "A cell holds one card.")
CELL_TAKEN = RefusalText("cell_taken", "That cell isn't free.")
RUN_NOT_ALTERNATING = RefusalText(
    "run_not_alternating", "The cards on the {card} don't go down in alternating colours."
)
ROOM_FOR_ONE = RefusalText(
    "run_too_long",
    "That run has {size} card, and only 1 can move there at once. Free a cell or empty a column.",
    "That run has {size} cards, and only 1 can move there at once. Free a cell or empty a column.",
    counted="size",
    when={"most": 1},
)
ROOM_FOR_FEWER = RefusalText(
    "run_too_long",
    "That run has {size} card, and only {most} can move there at once."
    " Free a cell or empty a column.",
    "That run has {size} cards, and only {most} can move there at once."
    " Free a cell or empty a column.",
    counted="size",
    note="The form goes by {size}. {most} is 2 or more.",
)
