"""Spider's rules in brief, the figure that ranks its races, and its refusals."""

from kibitz_protocol.variants import Progress

from ..shared.refusals import RefusalText

TEXT = """\
Make eight runs, each from king down to ace in one suit, out of 104 cards in {suits}. A complete \
run goes home by itself.

Put a card on any card that is one rank higher, whatever its suit. Only cards that go down in one \
suit move together. An empty column takes any card or run, and a face-down card turns up when it \
is uncovered.

Drawing deals one card onto every column, five times in all. You can't draw while a column is \
empty, unless fewer than ten cards are left in the columns.

Score: 500 at the start, −1 for each move, and 100 for each complete run."""

PROGRESS = Progress(
    label="In order",
    text="The cards home, and those that lie on the next higher card of their suit.",
    unusual=True,
    brief="{n} in order",
    counted={"one": "{n} card in order", "other": "{n} cards in order"},
    chart="Cards in order over time",
)

DRAW_OVER_SPACE = RefusalText(
    "draw_over_space", "Put a card in every empty column before you draw."
)
RUNS_GO_HOME_THEMSELVES = RefusalText(
    "runs_go_home_themselves",
    "A complete run, king to ace in one suit, goes home by itself and stays there.",
)
RUN_NOT_IN_SUIT = RefusalText(
    "run_not_in_suit", "The cards on the {card} don't go down in one suit."
)
ONTO_ACE = RefusalText("onto_ace", "Nothing goes on an ace.")
