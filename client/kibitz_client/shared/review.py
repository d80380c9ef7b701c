"""A review in plain words, for line mode and full screen alike."""

from dataclasses import dataclass
from itertools import accumulate, takewhile

from kibitz_protocol import Game, Record, Review, fold
from kibitz_protocol.notation import FACE_DOWN, count, transfer
from kibitz_protocol.variants import Layout

from ..client import Client
from . import words
from .commentary import percent

SEARCHING = "A larger search is still going on, so ask again in a few minutes."


@dataclass
class ExplainedReview:
    """`moves` has each move that matters, with a label, and `conclusion` says what they show."""

    review: Review
    solution: Record | None
    title: str
    moves: list[tuple[str, str]]
    conclusion: str


def positions(record: Record) -> list[Game]:
    """The game after each event."""
    return list(accumulate(record.events[1:], fold, initial=fold(None, record.events[0])))


async def fetch_review(client: Client, game: Game, layout: Layout) -> ExplainedReview:
    review = await client.review(game.id)
    solution = await client.solution(game.id) if review.line else None
    # The larger search may have ended in between, and the solution would then be another line's.
    if solution and review.searching and await client.review(game.id) != review:
        return await fetch_review(client, game, layout)
    mine = bool(client.player and client.player.id == game.player.id)
    return explain(review, solution, layout, "you" if mine else "the player")


def explain(
    review: Review, solution: Record | None, layout: Layout, player: str
) -> ExplainedReview:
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
            conclusion = f"The odds were lowest {where}, at {percent(least)}."
        case "never_winnable":
            title, moves = "Never winnable", []
            conclusion = "No way of playing wins this deal, even with every card known."
        case "still_winnable":
            title, moves = "A win was still there", win("Next")
            conclusion = "No move threw it away: it could be won from where it ended."
        case "lost_by_move":
            title = f"Lost at move {lost}"
            moves = [
                ("Played", _describe_move(played[lost - 1], line[0], layout)),
                *win("Would have won"),
            ]
            conclusion = _judge_move(review, played[lost - 1], line[0], layout, player)
        case _:
            (title, conclusion), moves = _what_is_known(review), win("From there")
            conclusion += f" {SEARCHING}" * review.searching
    return ExplainedReview(review, solution, title, moves, conclusion)


def _what_is_known(review: Review) -> tuple[str, str]:
    """The title and the conclusion of a review that is undecided."""
    won, lost = review.winnable_after, review.lost_after
    if won is None:
        title = f"Lost by move {lost}" if lost else "Too hard to tell"
        return title, "The search hasn't settled whether this deal can be won."
    title = f"Still winnable at move {won}" if won else "Winnable at the deal"
    if lost:
        return title, f"It was lost by move {lost}, but the search hasn't found the losing move."
    return title, "The search hasn't settled whether it could be won after that."


def _describe_move(move: str, before: Game, layout: Layout) -> str:
    if not (parts := transfer(move)):
        return move
    labels = {place.id: place.label for place in layout.piles}
    cards = words.card(words.moved_card(before, move) or "")
    cards += f" and {parts.size - 1} more" * (parts.size > 1)
    return f"{cards} from {labels[parts.source]} to {labels[parts.target]}"


def _opening(line: list[str], games: list[Game], layout: Layout) -> str:
    """The first move of a line. If that is a draw, also the move that the draws lead to."""
    draws = len(list(takewhile(lambda move: move == line[0] and not transfer(move), line[:-1])))
    move = _describe_move(line[draws], games[draws], layout)
    times = {1: "once", 2: "twice"}.get(draws, f"{draws} times")
    return f"{line[0]} {times}, then {move}" if draws else move


def _judge_move(review: Review, played: str, before: Game, layout: Layout, player: str) -> str:
    adviser = f"Seeing only what {player} saw, the adviser"
    hidden = any(FACE_DOWN in cards for cards in before.piles.values())
    luck = "Bad luck." if hidden else "Hard to see."
    if review.hint == played:
        return f"{luck} {adviser} would have played the same."
    if not review.hint:
        return f"{luck} {adviser} found no move that helps."
    verb = "played" if transfer(review.hint) else "chosen to"
    instead = f"{adviser} would have {verb} {_describe_move(review.hint, before, layout)}"
    if review.hint_keeps_win:
        return f"A bad move. {instead}, which keeps the win."
    if review.hint_keeps_win is False:
        return f"{luck} {instead}, and lost too."
    return f"Luck or not? {instead}, which may or may not win."
