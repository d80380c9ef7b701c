"""What a host, or a newcomer, is asked."""

from typing import Any

from kibitz_protocol import Variant
from kibitz_protocol.notation import MAX_NAME_LENGTH, MAX_TITLE_LENGTH, read_name, read_title

from .dialogs import Field, Typed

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


def race_fields(variants: list[Variant]) -> dict[str, Field]:
    """Named as `create_race` takes them."""
    title = Typed("", MAX_TITLE_LENGTH, lambda text: read_title(text) if text.strip() else None)
    games: dict[str, Any] = {variant.name: variant.id for variant in variants}
    return {"title": ("Title, if any", title), "variant": ("Game", games), **_TERMS}
