"""A short line for spectators when something happens, or an empty one."""

from kibitz_protocol import Game
from kibitz_protocol.notation import FACE_DOWN
from kibitz_protocol.variants import Layout

BIG_SWING = 0.2


def percent(odds: float) -> str:
    """Only a certainty is 0% or 100%."""
    return f"{round(100 * (odds if odds in (0, 1) else min(max(odds, 0.01), 0.99)))}%"


def of_move(before: Game, after: Game, layout: Layout) -> str:
    def buried(game: Game) -> bool:
        return any(FACE_DOWN in game.piles[one.id] for one in layout.piles if one.role != "stock")

    if after.stuck and not before.stuck:
        return "A dead end: no moves remain."
    if buried(before) and not buried(after):
        return "That was the last face-down card!"
    return "The rest plays itself." * (after.finishable and not before.finishable)


def of_odds(before: float, after: float) -> str:
    """Odds of 0 or 1 get no line here, since `of_move` has already said why."""
    if abs(after - before) < BIG_SWING or after in (0, 1):
        return ""
    way = "up" if after > before else "down"
    return f"A big swing: {way} from {percent(before)} to {percent(after)}."
