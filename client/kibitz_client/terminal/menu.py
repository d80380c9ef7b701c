"""A list of things to do."""

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from .shell import Job
from .text import DIM, GOLD, plain


class Menu(OptionList):
    """A list that keeps its place when it is filled again."""

    def __init__(self, title: str, id: str) -> None:
        super().__init__(id=id, markup=False)
        self.border_title = title
        self.jobs: dict[str | None, Job] = {}
        self._entries: list[Option] = []

    def heading(self, text: str) -> None:
        if self._entries:
            self.note("")
        self._entries.append(Option(plain(text, f"bold {GOLD}"), disabled=True))

    def note(self, text: str) -> None:
        self._entries.append(Option(plain(text, DIM), disabled=True))

    def entry(self, key: str, label: Text, job: Job) -> None:
        self._entries.append(Option(label, id=key))
        self.jobs[key] = job

    def show(self) -> None:
        """Replace the list with the lines given since the last time."""
        chosen = self.highlighted_option and self.highlighted_option.id
        entries, self._entries = self._entries, []
        keys = [option.id for option in entries]
        self.jobs = {key: job for key, job in self.jobs.items() if key in keys}
        scroll = self.scroll_y
        self.set_options(entries)
        self.scroll_y = scroll
        first = next((place for place, key in enumerate(keys) if key), None)
        self.highlighted = keys.index(chosen) if chosen in self.jobs else first
