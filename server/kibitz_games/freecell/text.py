"""FreeCell's rules in brief, as clients show them."""

TEXT = """\
Bring all 52 cards home to the four foundations, each built up in suit from the ace. Every card \
is face up from the start, and none comes back from a foundation.

Build the columns down in alternating colours. An empty column takes any card. Each of the four \
cells holds any one card until you have a place for it.

A run moves at once if it could have moved card by card: one more card than you have free cells, \
doubled for each empty column other than the one it goes to.

Score: 10 for each card home."""
