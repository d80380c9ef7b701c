"""A few real games, packed, of which every generated game is a copy under its own id."""

import base64
import json
import zlib
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from kibitz_protocol import Review, codec
from kibitz_server.games import log, pack_format, packing
from kibitz_server.games.builder import Verdicts
from kibitz_server.games.pack_format import DEAL, Contents, Step
from kibitz_server.store.rows import StoredGame
from tests.support.cases import WINS

from .. import games

PACES = 16
"""How many times each line is played, so that results differ."""
_FORMAT_1 = Path(__file__).parents[2] / "store" / "format_1_packs.json"


class Model(NamedTuple):
    """`columns` are a game's, and `result` an entry's. `body` is the pack, less any checksum."""

    columns: dict
    result: dict
    body: bytes
    review: bytes

    def pack(self, game, started_at):
        if self.body[0] == 1:
            return self.body
        owner = f"{game} {self.columns['variant']} {started_at} {self.columns['deal']}"
        return self.body + zlib.crc32(self.body, zlib.crc32(owner.encode())).to_bytes(4, "little")


class Models(NamedTuple):
    """One variant's, by how they end. They all have one deal."""

    case: dict
    won: list
    resigned: list
    abandoned: list


@cache
def models(variant, format_1):
    """With `format_1`, a win's pack is one that the second release wrote, if the tests hold one."""
    old = json.loads(_FORMAT_1.read_bytes()).get(variant) if format_1 else None
    case = old | {"variant": variant, "moves": old["moves"].split()} if old else WINS[variant]
    events, dice = [(state := log.dealt(games.row(case))).last], Random(variant)
    for move in case["moves"]:
        state, more = log.move(state, move, state.last.at)
        events += more
    moved = events[:-1]
    won, resigned, abandoned = (
        [_model(case, moved[: most or dice.randint(10, 70)], outcome, dice) for _ in range(PACES)]
        for outcome, most in (("won", len(moved)), ("resigned", None), (None, None))
    )
    return Models(case, [_in_format_1(case, won[0])] if old else won, resigned, abandoned)


def _model(case, events, outcome, dice):
    steps = [
        Step(
            getattr(event, "move", DEAL),
            Verdicts(event.stuck, event.finishable),
            int(dice.lognormvariate(7.3, 0.9)) if event.seq > 1 else 0,
        )
        for event in events
    ]
    if outcome:
        steps.append(Step(outcome, Verdicts(False, False), 0))
    last, moves = events[-1], case["moves"]
    elapsed_ms = sum(step.delay_ms for step in steps) if outcome else None
    result = {"home": last.home, "moves": last.moves, "outcome": outcome, "elapsed_ms": elapsed_ms}
    result["pace"] = elapsed_ms / last.moves if outcome == "won" else None
    review = Review(
        verdict="won" if outcome == "won" else "still_winnable",
        moves=" ".join(moves[: last.moves]),
        winnable_after=last.moves,
        lost_after=None,
        line=" ".join(moves[last.moves :]) or None,
        hint=None,
        hint_keeps_win=None,
        odds=[0.5] * (last.moves + 1),
    )
    columns = result | {"variant": case["variant"], "deal": case["deal"], "packed": len(steps)}
    body = pack_format.write(Contents(steps, " ".join(moves)), b"")[:-4]
    return Model(columns, result, body, codec.encode(review))


def _in_format_1(case, like):
    body = base64.b64decode(case["pack"])
    packed = int.from_bytes(body[1:3], "little")
    game = log.for_packing(StoredGame(games.row(case), None, packed, packed, body, None))
    *_, (last, _) = packing.replay(game, packing.read(game))
    result = like.result | {name: json.loads(last)[name] for name in ("moves", "elapsed_ms")}
    return Model(like.columns | result | {"packed": packed}, result, body, like.review)
