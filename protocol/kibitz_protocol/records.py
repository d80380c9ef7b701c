"""Reading what was stored, by any release: an exported record, or a server's own events."""

import json
from typing import Any

import orjson
from pydantic import ValidationError

from . import codec
from .events import AnyEvent, Game
from .notation import read_text
from .pages import RECORD_FORMAT, Record, Reveal


class Unsound(Exception):
    """The record can't be read, or isn't what a Kibitz server would have written."""

    def __init__(self, why: str) -> None:
        # It may repeat any part of a stranger's file, and is shown in a terminal.
        shown = "".join(one if one.isprintable() else ascii(one)[1:-1] for one in why[:500])
        super().__init__(shown[:500])


def _no_advice() -> dict[str, Any]:
    return {"obvious": [], "forced": [], "notes": {}}


def up_to_date(stored: dict[str, Any], *, winnable: bool) -> dict[str, Any]:
    """A stored event or game in today's shape. Nothing else knows of earlier shapes.

    The first release gave no advice, and its terms didn't say whether the deal was `winnable`.
    The first two had no `redo`.
    """
    added = _no_advice() | ({"winnable": winnable} if "commitment" in stored else {})
    if "id" in stored:  # It is a game.
        added["redo"] = []
    return stored | {name: value for name, value in added.items() if name not in stored}


def facts(fields: dict[str, Any]) -> dict[str, Any]:
    """An event or game without what may change while it stays true.

    That is the advice, the order of `legal`, and the player's name.
    """
    kept = fields | _no_advice() | {"legal": sorted(fields["legal"])}
    if isinstance(player := fields.get("player"), dict):
        kept["player"] = {"id": player.get("id"), "bot": player.get("bot")}
    return kept


def read_record(data: bytes) -> tuple[Record, dict[str, Any]]:
    """A file's record, and its JSON, both up to date. Raises Unsound, naming the cause."""
    try:
        found = orjson.loads(read_text(data))
    except orjson.JSONDecodeError as error:
        raise Unsound(f"The file isn't JSON: {error}.") from None
    if not isinstance(found, dict) or not {"format", "game", "events"} <= found.keys():
        raise Unsound("The file isn't a Kibitz record: it needs `format`, `game` and `events`.")
    if found["format"] != RECORD_FORMAT:
        raise Unsound(f"The record's format is {brief(found['format'])}; this release reads 1.")
    if not isinstance(found["events"], list) or not found["events"]:
        raise Unsound("The record has no events.")
    reveal = _typed(Reveal | None, found.get("reveal"), "The record's `reveal`")
    winnable = reveal is not None and reveal.solution is not None
    if isinstance(found["game"], dict):
        found["game"] = up_to_date(found["game"], winnable=winnable)
        winnable = found["game"].get("winnable", winnable)
    found["events"] = [
        up_to_date(one, winnable=winnable) if isinstance(one, dict) else one
        for one in found["events"]
    ]
    record = Record(
        format=RECORD_FORMAT,
        game=_typed(Game, found["game"], "The record's `game`"),
        reveal=reveal,
        events=[_typed(AnyEvent, one, f"Event {n}") for n, one in enumerate(found["events"], 1)],
    )
    return record, found


def _typed(kind: Any, value: object, name: str) -> Any:
    try:
        return codec.decode(kind, value)
    except ValidationError as error:
        raise Unsound(f"{name} can't be read. {codec.explain(error)}") from None


def brief(value: object) -> str:
    try:
        text = json.dumps(value)
    except RecursionError:
        return "nested too deeply"
    return text if len(text) <= 120 else text[:120] + "…"
