"""What a host, a newcomer, or somebody who wants a numbered deal is asked."""

from collections.abc import Callable
from typing import Any

from textual import on
from textual.widgets import Input, Select

from kibitz_protocol import Variant
from kibitz_protocol.notation import MAX_NAME_LENGTH, MAX_TITLE_LENGTH, read_name, read_title

from ..shared import schedule
from .dialogs import Field, Form, Typed
from .text import plain

LAST_NUMBER = 2**31 - 1

_TERMS: dict[str, Field] = {
    "time_limit_ms": ("Time limit", {f"{n} minutes": n * 60_000 for n in (15, 3, 5, 10, 30, 60)}),
    "countdown_ms": ("Countdown", {f"{n} seconds": n * 1000 for n in (10, 3, 5, 30, 60)}),
    "undo": ("Undo", {"On": True, "Off": False}),
    "hints": ("Hints", {"Off": False, "On: a win is then assisted": True}),
    "boards": ("Boards", {"Sealed until the end": "sealed", "Open to spectators": "open"}),
    "late": ("Late entry", {"Off": False, "On, with sealed boards": True}),
    "audience": ("Who may join", {"Anyone": "public", "Those with the link": "link"}),
}


def _read_count(text: str) -> int:
    if not (text.strip().isdecimal() and int(text)):
        raise ValueError("a series needs a number of rounds")
    return int(text)


_SCHEDULE: dict[str, Field] = {
    "at": ("Starts", Typed("", 64, str.strip, "on your key; or now, fri 7pm")),
    "until": ("Open until", Typed("", 64, str.strip, "for a window: sun 21:00, +2h")),
    "every": ("Repeat", {"No": ""} | {f"Every {span}": span for span in schedule.EVERY}),
    "count": ("Rounds", Typed("4", 2, _read_count)),
}


def name_field(offered: str) -> dict[str, Field]:
    return {"name": ("Your name", Typed(offered, MAX_NAME_LENGTH, read_name))}


def families(variants: list[Variant]) -> dict[str, list[Variant]]:
    """Each game's levels, in the server's order."""
    found: dict[str, list[Variant]] = {}
    for variant in variants:
        found.setdefault(variant.family, []).append(variant)
    return found


def _read_number(text: str) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= LAST_NUMBER):
        raise ValueError(f"deals go from 1 to {LAST_NUMBER}")
    return int(text)


def number_form() -> Form:
    return Form("Deal", {"number": ("Deal number", Typed("", 10, _read_number))}, first="number")


def tournament_form(newcomer: dict[str, Field]) -> Form:
    title: Field = "Title", Typed("", MAX_TITLE_LENGTH, read_title)
    return Form(
        "Create the tournament", newcomer | {"title": title}, "name" if newcomer else "title"
    )


class _TermsForm(Form):
    """A game, its level and perhaps a number, between the fields `before` and `after`."""

    def __init__(
        self, verb: str, variants: list[Variant], before: dict[str, Field], after: dict[str, Field]
    ) -> None:
        self._families = families(variants)
        title = Typed("", MAX_TITLE_LENGTH, lambda text: read_title(text) if text.strip() else None)
        number = Typed("", 10, lambda text: _read_number(text) if text.strip() else None)
        fields: dict[str, Field] = {
            "title": ("Title, if any", title),
            "family": ("Game", {family: family for family in self._families}),
            "variant": ("Level", {variants[0].level or variants[0].name: variants[0].id}),
            "number": ("Number, if any", number),
        }
        super().__init__(verb, before | fields | after)

    def combine(self, values: dict[str, Any]) -> dict[str, Any]:
        del values["family"]
        return values | ({"boards": "sealed"} if values["late"] else {})

    @on(Select.Changed, "#family")
    def _offer_levels(self, event: Select.Changed) -> None:
        """Also when the form opens."""
        levels = self._families[str(event.value)]
        select = self.query_one("#variant", Select)
        select.set_options([(plain(one.level or one.name), one.id) for one in levels])
        self.query_one("#variant-row").display = len(levels) > 1
        self.query_one("#number-row").display = any(one.numbered for one in levels)
        self.query_one("#number", Input).clear()


def race_form(variants: list[Variant], newcomer: dict[str, Field]) -> Form:
    """Its answers are named as `create_race` takes them, but for `name`."""
    return _TermsForm("Create the race", variants, newcomer, _TERMS)


class RoundForm(_TermsForm):
    """Its answers are named as `add_rounds` takes them."""

    def __init__(self, variants: list[Variant], now: Callable[[], int]) -> None:
        self._now = now
        terms = {name: field for name, field in _TERMS.items() if name != "audience"}
        super().__init__("Add the round", variants, {}, _SCHEDULE | terms)

    @on(Select.Changed, "#every")
    def _ask_count(self, event: Select.Changed) -> None:
        self.query_one("#count-row").display = bool(event.value)

    def combine(self, values: dict[str, Any]) -> dict[str, Any]:
        at, until, every, count = map(values.pop, _SCHEDULE)
        if every and values["number"]:
            raise ValueError("each round of a series needs a deal of its own")
        slots = schedule.plan_rounds(
            at or None, until or None, self._now(), every=every, count=count if every else 1
        )
        return super().combine(values) | {"slots": slots} | ({"boards": "sealed"} if until else {})
