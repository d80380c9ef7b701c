"""Confirming a very fast daily win on a fresh deal, for line mode and full screen alike."""

from kibitz_protocol import Game

from ..client import Client
from ..game import LiveGame
from ..race import LiveRace
from . import words
from .schedule import when

ALLOWANCE = 1.5
"""A confirming game of as many moves as the daily's may take this many times as long."""
HINT_COST = "A game in which you take a hint can't confirm your daily win."


def invitation(daily: LiveRace) -> str:
    """What would confirm the player's win, and by when; or nothing, if nothing would."""
    if not daily.confirm_ms:
        return ""
    return f"That was quick! To confirm it, win a fresh deal {_terms(daily)}."


def goal(daily: LiveRace) -> str:
    """As `invitation`, for the game that is being played to confirm it."""
    return f"To confirm your daily win, win this {_terms(daily)}." if daily.confirm_ms else ""


async def deal(client: Client, daily: LiveRace) -> LiveGame:
    """It is proven winnable, as the daily's deal was."""
    return await client.start(daily.state.variant, winnable=True)


async def why_not_confirmed(client: Client, daily: LiveRace, game: Game) -> str:
    """Bring `daily` up to date with a game that has ended, and say what that game lacked."""
    await daily.standing()
    if not daily.confirm_ms or game.outcome != "won":
        return "Your daily win isn't confirmed yet."
    if game.custom:
        return "Only a fresh deal can confirm your daily win."
    if (await client.challenge(game.id)).assisted:
        return "A win with a hint, or at over six moves a second, can't confirm your daily win."
    return f"That wasn't quite the {_pace(daily)} that confirms your daily win."


def verdict(daily: LiveRace, why_not: str) -> str:
    """Whether the win is now confirmed. `why_not` is what `why_not_confirmed` gave."""
    if daily.you is None:
        return daily.barred or ""
    if not daily.you.unconfirmed:
        return f"Your daily win is confirmed: you are {words.race_rank(daily.state, daily.you)}."
    if not daily.confirm_ms:
        return "The daily has finished, so your win there stays unconfirmed."
    return f"{why_not} You can try again until {_deadline(daily)}."


def _terms(daily: LiveRace) -> str:
    same_length = ALLOWANCE * ((daily.you and daily.you.elapsed_ms) or 0)
    pace = f"{_pace(daily)} (about {words.clock(int(same_length))} in all)"
    return f"with no hint, within {pace}, by {_deadline(daily)}"


def _pace(daily: LiveRace) -> str:
    """It is rounded down, so that keeping to it is always enough."""
    return f"{(daily.confirm_ms or 0) // 10 / 100:.2f} s a move"


def _deadline(daily: LiveRace) -> str:
    return when((daily.state.closes_at or 0) + daily.state.time_limit_ms)
