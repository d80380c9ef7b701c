"""Deals with known wins, positions and verdicts."""

import json
from pathlib import Path


def cases(name):
    lines = (Path(__file__).parents[1] / "cases" / f"{name}.jsonl").read_text().splitlines()
    return [{**case, "moves": case.get("moves", "").split()} for case in map(json.loads, lines)]


ALL_WINS = [
    case for game in ("klondike", "lockout", "freecell", "spider") for case in cases(f"{game}-wins")
]
WINS = {case["variant"]: case for case in sorted(ALL_WINS, key=lambda case: -len(case["moves"]))}
"""The shortest win of each variant."""
WIN = WINS["klondike"]
DEAD = cases("klondike-dead")[0]
"""A Klondike deal in which `draw` is the only legal move, for ever."""
