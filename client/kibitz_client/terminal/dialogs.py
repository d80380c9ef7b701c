"""Small windows over a page."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple, TypeVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Select, Static

from ..shared.qr import qr_lines
from .text import DIM, GOLD, plain

T = TypeVar("T")


class Dialog(ModalScreen[T]):
    """A window with a `title` above its `contents`, and its keys named beneath them."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]
    KEYS = ""
    WIDE = False
    """Whether it has text to read, which may scroll."""

    def __init__(self, *contents: Widget, title: str = "") -> None:
        super().__init__()
        self._contents, self._title = contents, title

    def compose(self) -> ComposeResult:
        frame = VerticalScroll if self.WIDE else Vertical
        window = frame(*self._contents, classes="dialog wide" if self.WIDE else "dialog")
        window.border_title = plain(self._title) if self._title else None
        window.border_subtitle = self.KEYS
        yield window

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Once only: Textual would answer a second quick key by closing the page beneath."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,q", "dismiss")]
    KEYS, WIDE = "↑ ↓ scroll · Esc closes", True

    def __init__(self, keys: Mapping[str, str], rules: str) -> None:
        grid = Table.grid(padding=(0, 2))
        for key, meaning in keys.items():
            grid.add_row(plain(key, f"bold {GOLD}"), plain(meaning))
        parts = [Static(grid)]
        if rules:
            parts.append(Static(Text("\n").join(map(plain, ["", *rules.splitlines()]))))
        super().__init__(*parts, title="Keys, then rules" if rules else "Keys")

    def on_click(self) -> None:
        self.dismiss()


class Popup(Dialog[None]):
    """It stays until it is dismissed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,enter", "dismiss")]
    KEYS, WIDE = "Esc closes", True


class Invitation(Popup):
    """A link, and its QR code."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("i", "dismiss")]

    def __init__(self, link: str) -> None:
        code = Text("\n").join(plain(row, "#ffffff on #000000") for row in qr_lines(link))
        super().__init__(Static(code), Static(plain(link)))


class Confirm(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)"),
        Binding("n", "dismiss(False)"),
        Binding("left,right", "app.focus_next"),
    ]

    def __init__(self, question: str) -> None:
        no, yes = Button("No (n)", id="no", compact=True), Button("Yes (y)", id="yes", compact=True)
        super().__init__(Static(plain(question)), Horizontal(no, yes, classes="buttons"))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id == "yes")


class Ask(Dialog[str]):
    def __init__(self, question: str) -> None:
        super().__init__(Static(plain(question)), Input(compact=True))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value)


class Choose(Dialog[int]):
    """Gives the index of the chosen line."""

    KEYS = "Enter chooses · Esc goes back"

    def __init__(self, title: str, lines: list[Text]) -> None:
        super().__init__(OptionList(*lines, compact=True), title=title)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_index)


class Typed(NamedTuple):
    """A field to type in. `read` gives its value, or raises ValueError."""

    offered: str
    longest: int
    read: Callable[[str], object]
    hint: str = ""


Field = tuple[str, Mapping[str, Any] | Typed]
"""A label, and what to type or the choices, of which the first is the default."""


def _form_row(name: str, field: Field, first: bool) -> Widget:
    label, kind = field
    control: Widget
    if isinstance(kind, Typed):
        control = Input(
            kind.offered,
            kind.hint,
            max_length=kind.longest,
            compact=True,
            id=name,
            classes="first" * first,
        )
    else:
        options = [(plain(text), value) for text, value in kind.items()]
        control = Select(options, allow_blank=False, compact=True, id=name)
    return Horizontal(Static(plain(label, DIM)), control, classes="field", id=f"{name}-row")


class Form(Dialog[dict[str, Any]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]
    AUTO_FOCUS = ".first, Button"
    KEYS = "Tab moves · Enter chooses"

    def __init__(self, verb: str, fields: Mapping[str, Field], first: str = "name") -> None:
        """Typing begins in the field `first`. If there is none, Enter accepts the defaults."""
        self._fields = fields
        rows = [_form_row(name, field, name == first) for name, field in fields.items()]
        buttons = Horizontal(Button(verb, compact=True), classes="buttons")
        super().__init__(*rows, Static(id="fault"), buttons)

    def on_input_submitted(self) -> None:
        self.on_button_pressed()

    def on_button_pressed(self) -> None:
        values = {str(select.id): select.value for select in self.query(Select)}
        for name, (_, kind) in self._fields.items():
            if isinstance(kind, Typed):
                box = self.query_one(f"#{name}", Input)
                try:
                    values[name] = kind.read(box.value)
                except ValueError as fault:
                    box.focus()
                    return self._show_fault(fault)
        try:
            self.dismiss(self.combine(values))
        except ValueError as fault:
            self._show_fault(fault)

    def combine(self, values: dict[str, Any]) -> dict[str, Any]:
        """The form's answer. Raises ValueError if the values don't go together."""
        return values

    def _show_fault(self, fault: ValueError) -> None:
        self.query_one("#fault", Static).update(plain(f"But {fault}."))
