"""The table of cards: it draws a game, and reports what the mouse does."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Offset, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from kibitz_protocol import Game
from kibitz_protocol.variants import Layout

from .arrange import Arrangement, arrange
from .hand import Grip
from .paint import FELT, Canvas, Marks

CONFETTI_FRAMES = 90


class Board(ScrollView, can_focus=False):
    """It scrolls only in a window too small for the cards."""

    ALLOW_SELECT = False

    @dataclass
    class Pointed(Message):
        at: Grip

    @dataclass
    class Lifted(Message):
        """A drag began, or with None ended nowhere."""

        grip: Grip | None

    @dataclass
    class Dropped(Message):
        grip: Grip
        target: str

    def __init__(self, layout: Layout, game: Game, id: str | None = None) -> None:
        super().__init__(id=id)
        self._plan, self._game, self._marks = layout, game, Marks()
        self._strips: list[Strip] | None = None
        self._pressed: Grip | None = None
        self._dragged_to: Offset | None = None
        self._frame = CONFETTI_FRAMES

    @property
    def table(self) -> Arrangement:
        return arrange(self._plan, self._game.piles, *self.size)

    def show(self, game: Game, marks: Marks) -> None:
        self._game, self._marks = game, marks
        self._repaint()

    def celebrate(self) -> None:
        def advance() -> None:
            self._frame += 1
            self._repaint()

        if self.app.animation_level != "none":
            self._frame = 0
            self.set_interval(1 / 15, advance, repeat=CONFETTI_FRAMES)

    def render_line(self, y: int) -> Strip:
        if self._strips is None:
            self._strips = self._paint()
        x, y = self.scroll_offset + Offset(0, y)
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.crop_extend(x, x + self.size.width, FELT)

    def on_resize(self) -> None:
        self._repaint()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self._pressed = self._under(event)
            self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        grip, under = self._pressed, self._under(event)
        if not (grip and grip.size and self._marks.keys):
            return
        if self._dragged_to is None:
            if under and under.pile == grip.pile:
                return  # An unsteady click is still a click.
            self.post_message(self.Lifted(grip))
        self._dragged_to = event.offset + self.scroll_offset
        self._repaint()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        grip, under, dragged = self._pressed, self._under(event), self._dragged_to is not None
        self._pressed = self._dragged_to = None
        if grip and grip.size and under and under.pile != grip.pile:
            self.post_message(self.Dropped(grip, under.pile))
        elif grip and under and not dragged:
            self.post_message(self.Pointed(grip))
        else:
            self.post_message(self.Lifted(None))
        self._repaint()

    def _under(self, event: events.MouseEvent) -> Grip | None:
        found = self.table.at(*(event.offset + self.scroll_offset))
        return Grip(*found) if found else None

    def _repaint(self) -> None:
        self._strips = None
        table = self.table
        self.virtual_size = Size(table.width, table.height)
        self.refresh()

    def _paint(self) -> list[Strip]:
        table = self.table
        canvas = Canvas(table, self.size.height, colour=not self.app.no_color)
        canvas.table(self._game, self._plan, self._marks)
        if self._frame < CONFETTI_FRAMES:
            canvas.confetti(self._frame)
        if self._dragged_to is not None and self._pressed and self._pressed.size:
            corner = self._dragged_to - Offset(table.card.width // 2, 0)
            run = self._game.piles[self._pressed.pile][-self._pressed.size :]
            for line, card in enumerate(run):
                canvas.face(card, table.card.translate(corner + Offset(0, line)))
        return canvas.strips()
