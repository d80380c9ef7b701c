"""What a host, a newcomer, or somebody who wants a numbered deal is asked."""

from textual import on
from textual.widgets import Input, Select

from kibitz_protocol import Variant
from kibitz_protocol.notation import MAX_NAME_LENGTH, MAX_TITLE_LENGTH, read_name, read_title

from .dialogs import Field, Form, Typed
from .text import plain

LAST_NUMBER = 2**31 - 1

_TERMS: dict[str, Field] = {
    "time_limit_ms": ("Time limit", {f"{n} minutes": n * 60_000 for n in (15, 3, 5, 10, 30, 60)}),
    "countdown_ms": ("Countdown", {f"{n} seconds": n * 1000 for n in (10, 3, 5, 30, 60)}),
    "undo": ("Undo", {"On": True, "Off": False}),
    "hints": ("Hints", {"Off": False, "On: a win is then assisted": True}),
    "boards": ("Boards", {"Open to spectators": "open", "Sealed until the end": "sealed"}),
    "late": ("Late entry", {"Off": False, "On, with sealed boards": True}),
    "audience": ("Who may join", {"Anyone": "public", "Those with the link": "link"}),
}


def name_field(offered: str) -> dict[str, Field]:
    return {"name": ("Your name", Typed(offered, MAX_NAME_LENGTH, read_name))}


def families(variants: list[Variant]) -> dict[str, list[Variant]]:
    """Each game's levels, in the server's order."""
    found: dict[str, list[Variant]] = {}
    for variant in variants:
        found.setdefault(variant.family or variant.name, []).append(variant)
    return found


def _read_number(text: str) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= LAST_NUMBER):
        raise ValueError(f"deals go from 1 to {LAST_NUMBER}")
    return int(text)


def number_form() -> Form:
    return Form("Deal", {"number": ("Deal number", Typed("", 10, _read_number))}, first="number")


class RaceForm(Form):
    """Its answers are named as `create_race` takes them, but for `name` and `family`."""

    def __init__(self, variants: list[Variant], newcomer: dict[str, Field]) -> None:
        self._families = families(variants)
        title = Typed("", MAX_TITLE_LENGTH, lambda text: read_title(text) if text.strip() else None)
        number = Typed("", 10, lambda text: _read_number(text) if text.strip() else None)
        fields: dict[str, Field] = {
            "title": ("Title, if any", title),
            "family": ("Game", {family: family for family in self._families}),
            "variant": ("Level", {variants[0].level or variants[0].name: variants[0].id}),
            "number": ("Number, if any", number),
        }
        super().__init__("Create the race", newcomer | fields | _TERMS)

    @on(Select.Changed, "#family")
    def _offer_levels(self, event: Select.Changed) -> None:
        """Also when the form opens."""
        levels = self._families[str(event.value)]
        select = self.query_one("#variant", Select)
        select.set_options([(plain(one.level or one.name), one.id) for one in levels])
        self.query_one("#variant-row").display = len(levels) > 1
        self.query_one("#number-row").display = any(one.numbered for one in levels)
        self.query_one("#number", Input).clear()
