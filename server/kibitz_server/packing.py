"""A game's events as a few hundred bytes, and back. Pure, and light enough for a worker to import.

A pack holds what the rules can't give again: the moves, their times, and the verdicts of the
bounded searches, whose bounds may change. Everything else that an event says is worked out anew,
so `legal`, `obvious`, `forced` and `notes` are part of this format.
"""

import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import orjson

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared.play import Play
from kibitz_games.shared.rules import Rules
from kibitz_protocol.notation import Transfer, transfer

FORMAT = 1
OUTCOMES = ("won", "lost", "resigned", "timeout", "stopped")
UNDO, FIRST_MOVE = len(OUTCOMES), len(OUTCOMES) + 1
"""A step is an outcome, an undo, or from there on a place in the legal moves."""
STUCK, FINISHABLE, FIRST_RELEASE = 1, 2, 4
"""An event's flags. The first release's events have none of `_ADDED`."""
_ADDED = ("obvious", "forced", "notes", "winnable")
_PLAIN_MOVES = ("draw", "turn")
_HEAD = struct.Struct("<BHHB")


class Game(NamedTuple):
    """What a game's row gives. `terms` are those of its `dealt` event, with today's name."""

    id: str
    deal: str
    terms: dict[str, Any]


class Contents(NamedTuple):
    """A step, flags and a delay in milliseconds for each event, and the solution's numbers."""

    name: str
    steps: Sequence[int]
    flags: Sequence[int]
    delays: Sequence[int]
    solution: Sequence[int]


def pack(
    game: Game, solution: str | None, earlier: bytes | None, later: list[bytes]
) -> bytes | None:
    """An earlier pack's events and the later ones as one; None unless it gives them all back."""
    rules = EXPERTS[game.terms["variant"]].rules
    try:
        events = list(map(orjson.loads, [*(unpack(game, earlier) if earlier else ()), *later]))
        times = [game.terms["started_at"], *(event["at"] for event in events)]
        packed = _squeezed(
            Contents(
                events[0]["player"]["name"],
                [0, *map(_step, events, events[1:])],
                list(map(_flags, events)),
                list(map(int.__sub__, times[1:], times)),
                [_number(rules, move) for move in (solution or "").split()],
            )
        )
        same = list(map(orjson.loads, unpack(game, packed))) == events
        return packed if same and solution_in(packed, rules) == solution else None
    except (ValueError, LookupError, TypeError, struct.error):
        return None


def unpack(game: Game, packed: bytes) -> list[bytes]:
    return [event for event, _ in replay(game, packed)]


def replay(game: Game, packed: bytes) -> Iterator[tuple[bytes, Play]]:
    """Each event, with the play after it."""
    name, steps, flags, delays, _ = _opened(packed)
    terms, rules = game.terms, EXPERTS[game.terms["variant"]].rules
    play, moves, at = Play.dealt(rules, tuple(game.deal.split())), 0, terms["started_at"]
    legal: list[str] = []
    for seq, (step, flag, delay) in enumerate(zip(steps, flags, delays, strict=True), 1):
        at += delay
        if seq == 1:
            rest = {"kind": "dealt", **terms, "player": {**terms["player"], "name": name}}
        elif step >= FIRST_MOVE:
            rest = {"kind": "moved", "move": legal[step - FIRST_MOVE]}
            play, moves = play.moved(legal[step - FIRST_MOVE]), moves + 1
        elif step == UNDO:
            move, play = play.undone()
            rest = {"kind": "undone", "move": move}
        else:
            rest = {
                "kind": "ended",
                "outcome": OUTCOMES[step],
                "elapsed_ms": at - terms["started_at"],
            }
        position, over = play.position, rest["kind"] == "ended"
        legal, plain = [] if over else rules.legal(position), over or flag & FIRST_RELEASE
        event = {
            "seq": seq,
            "piles": {} if over else play.shown,
            "legal": legal,
            "moves": moves,
            "home": position.home,
            "score": position.score,
            "locked": rules.locked(position),
            "stuck": bool(flag & STUCK),
            "finishable": bool(flag & FINISHABLE),
            "obvious": [] if plain else rules.obvious(position, legal),
            "forced": [] if plain else rules.forced(position, legal),
            "notes": {} if plain else rules.notes(position, legal),
            "type": "event",
            "game": game.id,
            "at": at,
            **rest,
        }
        if flag & FIRST_RELEASE:
            event = {field: value for field, value in event.items() if field not in _ADDED}
        yield memoryview(orjson.dumps(event)).tobytes(), play  # orjson's own bytes hold 4 KB.


def solution_in(packed: bytes, rules: Rules) -> str | None:
    piles = ["", *rules.roles]
    moves = (
        str(Transfer(piles[source], piles[target], size)) if source else _PLAIN_MOVES[target]
        for source, target, size in (one.to_bytes(3) for one in _opened(packed).solution)
    )
    return " ".join(moves) or None


def _number(rules: Rules, move: str) -> int:
    piles = ["", *rules.roles]
    if parts := transfer(move):
        return piles.index(parts.source) << 16 | piles.index(parts.target) << 8 | parts.size
    return _PLAIN_MOVES.index(move) << 8


def _step(before: dict[str, Any], event: dict[str, Any]) -> int:
    if event["kind"] == "moved":
        return FIRST_MOVE + int(before["legal"].index(event["move"]))
    return UNDO if event["kind"] == "undone" else OUTCOMES.index(event["outcome"])


def _flags(event: dict[str, Any]) -> int:
    old = "obvious" not in event
    return (
        STUCK * bool(event["stuck"]) | FINISHABLE * bool(event["finishable"]) | FIRST_RELEASE * old
    )


def _squeezed(contents: Contents) -> bytes:
    """Each list goes in as its numbers' first bytes, then their second, and so on, since like
    bytes compress well together.
    """
    name, *lists = contents.name.encode(), *contents[1:]
    body = [name]
    for numbers in lists:
        raw = struct.pack(f"<{len(numbers)}Q", *numbers)
        body += [raw[place::8] for place in range(8)]
    head = _HEAD.pack(FORMAT, len(contents.steps), len(contents.solution), len(name))
    return head + zlib.compress(b"".join(body), 9, wbits=-15)


def _opened(packed: bytes) -> Contents:
    _, events, solved, start = _HEAD.unpack_from(packed)
    body, lists = zlib.decompress(packed[_HEAD.size :], wbits=-15), []
    name = body[:start].decode()
    for count in (events, events, events, solved):
        raw = bytearray(8 * count)
        for place in range(8):
            raw[place::8], start = body[start : start + count], start + count
        lists.append(struct.unpack(f"<{count}Q", raw))
    return Contents(name, *lists)
