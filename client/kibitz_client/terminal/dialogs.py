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
from textual.widgets import Button, Input, OptionList, Select, Static

from ..shared.qr import qr_lines
from .text import DIM, GOLD, plain

T = TypeVar("T")


class Dialog(ModalScreen[T]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Once only: Textual would answer a second quick key by closing the page beneath."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,q", "dismiss")]

    def __init__(self, keys: Mapping[str, str], rules: str) -> None:
        super().__init__()
        self._keys, self._rules = keys, rules

    def compose(self) -> ComposeResult:
        keys = Table.grid(padding=(0, 2))
        for key, meaning in self._keys.items():
            keys.add_row(plain(key, f"bold {GOLD}"), plain(meaning))
        with VerticalScroll(classes="dialog wide") as window:
            window.border_title = "Keys, then rules" if self._rules else "Keys"
            window.border_subtitle = "↑ ↓ scroll · Esc closes"
            yield Static(keys)
            if self._rules:
                yield Static(Text("\n").join(map(plain, ["", *self._rules.splitlines()])))

    def on_click(self) -> None:
        self.dismiss()


class Notice(Dialog[None]):
    """It stays until it is dismissed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,enter", "dismiss")]

    def __init__(self, title: str, text: Text) -> None:
        super().__init__()
        self._title, self._text = title, text

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog wide") as window:
            window.border_title = plain(self._title)
            window.border_subtitle = "Esc closes"
            yield Static(self._text)


class Invitation(Dialog[None]):
    """A link, and its QR code."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("i,q,enter", "dismiss")]

    def __init__(self, link: str) -> None:
        super().__init__()
        self._link = link

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog wide", id="invitation") as window:
            window.border_subtitle = "Esc closes"
            yield Static(
                Text("\n").join(plain(row, "#ffffff on #000000") for row in qr_lines(self._link))
            )
            yield Static(plain(self._link))


class Confirm(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)"),
        Binding("n", "dismiss(False)"),
        Binding("left,right", "app.focus_next"),
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(plain(self._question))
            with Horizontal(classes="buttons"):
                yield Button("No (n)", id="no", compact=True)
                yield Button("Yes (y)", id="yes", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id == "yes")


class Ask(Dialog[str]):
    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(plain(self._question))
            yield Input(compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value)


class Choose(Dialog[int]):
    """Gives the place of the chosen line."""

    def __init__(self, title: str, lines: list[Text]) -> None:
        super().__init__()
        self._title, self._lines = title, lines

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as window:
            window.border_title = plain(self._title)
            window.border_subtitle = "Enter chooses · Esc goes back"
            yield OptionList(*self._lines, compact=True)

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


class Form(Dialog[dict[str, Any]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]
    AUTO_FOCUS = ".first, Button"

    def __init__(self, verb: str, fields: Mapping[str, Field], first: str = "name") -> None:
        """Typing begins in the field `first`. If there is none, Enter accepts the defaults."""
        super().__init__()
        self._first = first
        self._verb, self._fields = verb, fields

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as window:
            window.border_subtitle = "Tab moves · Enter chooses"
            for name, (label, kind) in self._fields.items():
                with Horizontal(classes="field", id=f"{name}-row"):
                    yield Static(plain(label, DIM))
                    if isinstance(kind, Typed):
                        box = Input(
                            kind.offered, kind.hint, max_length=kind.longest, compact=True, id=name
                        )
                        yield box.set_class(name == self._first, "first")
                    else:
                        options = [(plain(text), value) for text, value in kind.items()]
                        yield Select(options, allow_blank=False, compact=True, id=name)
            yield Static(id="fault")
            with Horizontal(classes="buttons"):
                yield Button(self._verb, compact=True)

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
                    return self._object(fault)
        try:
            self.dismiss(self.settle(values))
        except ValueError as fault:
            self._object(fault)

    def settle(self, values: dict[str, Any]) -> dict[str, Any]:
        """The form's answer. Raises ValueError if the values don't go together."""
        return values

    def _object(self, fault: ValueError) -> None:
        self.query_one("#fault", Static).update(plain(f"But {fault}."))
