"""Hints for Lockout: the best table that can be reached before the next unseen card shows."""


from kibitz_protocol.notation import FACE_DOWN

from ..rules.base import Position, Rules
from ..rules.lockout import ROW
from .lockout_solver import LockoutPuzzle

PATIENCE = 4
"""Moves that a plan may take to make progress."""


def advise_lockout(rules: Rules, history: list[Position], line: list[str]) -> str | None:
    """Carries on with the oldest plan that the moves since the last progress have kept to.

    Planning afresh at every move could loop, as a bounded search sees something else from each
    position. This way a plan gives way only to an older one, and each ends in progress.
    """
    now = start = len(line)
    while start > max(0, now - PATIENCE + 1) and not _progress(history[start - 1], history[start]):
        start -= 1
    for then in range(start, now + 1):
        plan = _plan(rules, history[then])
        if len(plan) > now - then and list(plan[: now - then]) == line[then:]:
            return plan[now - then]
    return None


def _progress(before: Position, after: Position) -> bool:
    """Whether a move did what no move can reverse: it changed the hand, row or face-down cards."""
    old = before.piles
    return any(
        name == "waste" or name in ROW or len(pile.down) != len(old[name].down)
        for name, pile in after.piles.items()
        if pile is not old[name]
    )


def _plan(rules: Rules, start: Position) -> tuple[str, ...]:
    puzzle = LockoutPuzzle(rules, start)
    best, plan = 1e9, ()
    for move in rules.legal(start):
        after = rules.play(start, move)
        if _progress(start, after):
            unseen = any(FACE_DOWN in pile.up for pile in after.piles.values())
            cost = (
                1000
                if move in ("draw", "turn")
                else 0
                if unseen
                else sum(len(p.down) for p in after.piles.values()) - after.home
            )
            if cost < best:
                best, plan = cost, (move,)
    return plan
