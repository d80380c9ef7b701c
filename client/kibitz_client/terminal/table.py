"""A page with a game on it: the board, and beside it the score and the moves."""

from collections import deque

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from kibitz_protocol import Event, Game, Variant, fold

from ..shared import words
from .board import Board
from .page import Page
from .paint import Marks, marks_after
from .text import DIM, GOLD, SIDE, Line, figure, fitted, meter, plain, wrapped

RECENT = 40


class TablePage(Page):
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (80, "roomy")]  # noqa: RUF012

    def __init__(self, game: Game, namesake: int | None = None) -> None:
        super().__init__()
        self.game, self.namesake = game, namesake
        self.recent = deque[str](maxlen=RECENT)
        self.latest: Event | None = None

    @property
    def variant(self) -> Variant:
        return self.kibitz.variant(self.game.variant)

    @property
    def board(self) -> Board:
        return self.query_one("#board", Board)

    def body(self) -> ComposeResult:
        with Horizontal(id="table"):
            yield from self.boards()
            yield Line(id="side")

    def boards(self) -> ComposeResult:
        yield Board(self.variant.layout, self.game, id="board")

    def heading(self) -> str:
        return self.heading_for(self.game.player, self.namesake, self.variant.name)

    def link(self) -> str:
        return f"/game/{self.game.id}"

    def rules(self) -> str:
        terms = [f"{term.label}: {term.text}" for term in self.variant.glossary.values()]
        return "\n\n".join([self.variant.rules, *terms])

    def elapsed(self) -> int:
        if self.game.elapsed_ms is not None:
            return self.game.elapsed_ms
        return self.client.now() - self.game.started_at

    def indicators(self) -> list[Text]:
        return [plain(words.clock(self.elapsed()), f"bold {GOLD}")]

    def advance(self, event: Event) -> None:
        self.recent.appendleft(words.event_text(self.game, event))
        self.game, self.latest = fold(self.game, event), event

    def marks(self) -> Marks:
        return marks_after(self.game, self.latest)

    def draw(self) -> None:
        self.board.show(self.game, self.marks())
        self.refresh_keys()
        self.tick()

    def tick(self) -> None:
        super().tick()
        self.query_one("#side", Line).show(Text("\n").join(self.panel()))

    def panel(self) -> list[Text]:
        game, deck = self.game, self.variant.cards
        return [
            *wrapped(self.terms().capitalize(), GOLD),
            figure("Home", f"{game.home}/{deck}"),
            meter(game.home, SIDE, deck),
            figure("Moves", game.moves),
            figure("Score", game.score),
            *[figure("Locked (×)", len(game.locked))] * bool(game.locked),
            *self.side(),
            Text(),
            *(fitted(move, SIDE, DIM if n else "") for n, move in enumerate(self.recent)),
        ]

    def terms(self) -> str:
        """A race game shows none: they are on the race's page, and standings need the room."""
        return "" if self.game.race else words.terms(self.game)

    def side(self) -> list[Text]:
        return []
