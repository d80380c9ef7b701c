"""Rows for the tests that need no server."""

from kibitz_protocol import Player, Review
from kibitz_server.store import reviews
from kibitz_server.store.rows import Entry, RaceRow


def race_row(kind="live"):
    terms = {"variant": "klondike", "audience": "public", "undo": True, "boards": "sealed"}
    secret = {"deal": "", "salt": "", "solution": None, "custom": False}
    times = {"time_limit_ms": 1000, "created_at": 0, "due_at": None}
    return RaceRow(id="race", kind=kind, state="running", **terms, **secret, **times)


def entry(number, name="", bot=False, **result):
    return Entry(Player(id=f"p{number}", name=name, bot=bot), "in", number, **result)


def add_review(connection, game="g"):
    """A small write, for the tests that need any."""
    unproved = dict.fromkeys(["winnable_after", "lost_after", "line", "hint", "hint_keeps_win"])
    reviews.save(connection, game, Review(verdict="unknown", moves="", odds=[], **unproved))
