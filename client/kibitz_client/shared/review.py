"""A review in plain words, for line mode and full screen alike."""

from dataclasses import dataclass
from itertools import accumulate, takewhile

from kibitz_protocol import Game, Record, Review, fold
from kibitz_protocol.notation import FACE_DOWN, count, transfer
from kibitz_protocol.pages import Layout

from ..client import Client
from . import words
from .commentary import percent


@dataclass
class Findings:
    """`moves` has a label and a move for each that matters, and `moral` what to make of them."""

    review: Review
    solution: Record | None
    title: str
    moves: list[tuple[str, str]]
    moral: str


def positions(record: Record) -> list[Game]:
    """The game after each event."""
    return list(accumulate(record.events[1:], fold, initial=fold(None, record.events[0])))


async def look_into(client: Client, game: Game, layout: Layout) -> Findings:
    review = await client.review(game.id)
    solution = await client.solution(game.id) if review.line else None
    mine = bool(client.player and client.player.id == game.player.id)
    return explain(review, solution, layout, "you" if mine else "the player")


def explain(review: Review, solution: Record | None, layout: Layout, whom: str) -> Findings:
    line = positions(solution)[review.winnable_after :] if solution else []
    played, lost = review.moves.split(), review.lost_after or 0

    def win(label: str) -> list[tuple[str, str]]:
        return [(label, _opening(str(review.line).split(), line, layout))] if line else []

    moves: list[tuple[str, str]]
    match review.verdict:
        case "won":
            least = min(review.odds)
            where = f"after move {at}" if (at := review.odds.index(least)) else "at the deal"
            title, moves = f"Won in {count(len(played), 'move')}", []
            moral = f"The odds were lowest {where}, at {percent(least)}."
        case "never_winnable":
            title, moves = "Never winnable", []
            moral = "No way of playing wins this deal, even with every card known."
        case "still_winnable":
            title, moves = "A win was still there", win("Next")
            moral = "No move threw it away: it could be won from where it ended."
        case "lost_by_move":
            title = f"Lost at move {lost}"
            moves = [("Played", _phrase(played[lost - 1], line[0], layout)), *win("Would have won")]
            moral = _blame(review, played[lost - 1], line[0], layout, whom)
        case _:
            title, moves, moral = "Too hard to tell", win("From there"), "The search ran out."
            if won := review.winnable_after:
                moral += f" It could still be won after move {won}."
            elif won == 0:
                moral += " It could be won at the deal."
            moral += f" It was lost by move {lost}." * bool(lost)
    return Findings(review, solution, title, moves, moral)


def _phrase(move: str, before: Game, layout: Layout) -> str:
    if not (parts := transfer(move)):
        return move
    labels = {place.id: place.label for place in layout.piles}
    cards = words.card(words.head(before, move) or "")
    cards += f" and {parts.size - 1} more" * (parts.size > 1)
    return f"{cards} from {labels[parts.source]} to {labels[parts.target]}"


def _opening(line: list[str], games: list[Game], layout: Layout) -> str:
    """A draw alone says little, so it goes on to the move that the draws are for."""
    draws = len(list(takewhile(lambda move: move == line[0] and not transfer(move), line[:-1])))
    move = _phrase(line[draws], games[draws], layout)
    times = {1: "once", 2: "twice"}.get(draws, f"{draws} times")
    return f"{line[0]} {times}, then {move}" if draws else move


def _blame(review: Review, played: str, before: Game, layout: Layout, whom: str) -> str:
    adviser = f"Seeing only what {whom} saw, the adviser"
    hidden = any(FACE_DOWN in cards for cards in before.piles.values())
    luck = "Bad luck." if hidden else "Hard to see."
    if review.hint == played:
        return f"{luck} {adviser} would have played the same."
    if not review.hint:
        return f"{luck} {adviser} found no move that helps."
    verb = "played" if transfer(review.hint) else "chosen to"
    instead = f"{adviser} would have {verb} {_phrase(review.hint, before, layout)}"
    if review.hint_keeps_win:
        return f"A bad move. {instead}, which keeps the win."
    if review.hint_keeps_win is False:
        return f"{luck} {instead}, and lost too."
    return f"Luck or not? {instead}, which may or may not win."
