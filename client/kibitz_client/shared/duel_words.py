"""Duels in words: the wait, the pairing, the result and the change of rating."""

from kibitz_protocol import Race, Rating, Standing, Variant
from kibitz_protocol.notation import count
from kibitz_protocol.ratings import OPPONENTS_NEEDED

from ..duels import SEATS, decided, rival_of, took_run
from . import words
from .schedule import when
from .subjects import Seeking

PACES = ("easy", "fair", "quick")
HIDDEN = "Your rival's result is hidden until your own clock gets there, or your game ends."
MADE_ANYWAY = "The duel was made just before you cancelled, and its clock runs."
GO_FIRST = "You go first, and we'll tell you how it went."


def plan(seeking: Seeking, variant_name: str) -> list[str]:
    """What is being waited for, and what will happen then."""
    if seeking.pace:
        return [f"Dealing {variant_name} for you and the house bot. This race is unrated."]
    seconds = count(round(seeking.wait_ms / 1000), "second")
    nobody = f"If nobody comes within {seconds}" if seeking.wait_ms else "If nobody is waiting"
    return [
        f"Looking for a rival at {variant_name}.",
        f"{nobody}, you race a game that somebody played earlier, or else go first.",
        "Your clock then starts at once.",
    ]


def still_in_play(race: Race) -> str:
    return f"Your {race.variant} duel is still in play, so you go on with that."


def rating(row: Standing) -> str:
    """`1512?`, where the mark says that it is provisional. It is the one from before the duel."""
    return "" if row.rating is None else f"{row.rating}" + "?" * bool(row.provisional)


def rated_name(row: Standing) -> str:
    """`Ada (1512, provisional)`"""
    name = words.name_of(row.player, row.namesake)
    if row.rating is None:
        return name
    return f"{name} ({row.rating}{', provisional' * bool(row.provisional)})"


def rating_summary(own: Rating) -> str:
    """`1512 after 3 duels`, with what it still needs if it is provisional."""
    text = f"{own.rating} after {count(own.duels, 'duel')}"
    if not own.provisional:
        return text
    if more := max(0, OPPONENTS_NEEDED - own.opponents):
        return f"{text}, provisional: it needs at least {count(more, 'more opponent')}"
    return f"{text}, provisional: it needs a few more duels"


def pairing(race: Race, you: Standing | None) -> str:
    """Whom you are racing, and whether that is live."""
    if you is None:
        return " against ".join(map(rated_name, race.standings)) + "." * bool(race.standings)
    if (rival := rival_of(race, you)) is None:
        return "You had no rival." if race.over else GO_FIRST
    name = rated_name(rival)
    if race.pace:
        return f"You race the house bot, at its {race.pace} pace. This race is unrated."
    if race.opener is None:
        return f"You race {name}, live."
    if took_run(race, you):
        return f"You race {name}, who played earlier. You see their progress on your own clock."
    return f"You went first, and {name} took your run."


def pairing_label(race: Race, you: Standing | None) -> str:
    """As `pairing`, in a few words to go beside the rival's name."""
    if race.pace:
        return f"{race.pace} pace, unrated"
    if race.opener is None:
        return "live"
    return "played earlier" if took_run(race, you) else "started after you"


def verdict(race: Race, you: Standing | None, variant: Variant) -> str:
    """Who won and why, and what that did to your rating; or why that isn't known yet."""
    if len(race.standings) < SEATS:
        return _without_rival(race, you)
    first, second = race.standings[:SEATS]
    if not decided(race):
        return _still_open(race, you)
    if first.rank == second.rank:
        result = f"A draw: {_why_drawn(first, variant)}."
    elif you and second.player.id == you.player.id:
        result = f"You lost: {_why_won(first, second, you, variant)}."
    else:
        result = f"{_called(first, you, 'You')} won: {_why_won(first, second, you, variant)}."
    return f"{result} {_rating_news(race, you)}".strip()


def _called(row: Standing, you: Standing | None, word: str = "you") -> str:
    own = you and row.player.id == you.player.id
    return word if own else words.name_of(row.player, row.namesake)


def _time(row: Standing) -> str:
    return words.clock(row.elapsed_ms or 0, tenths=True)


def _without_rival(race: Race, you: Standing | None) -> str:
    if race.entrants >= SEATS or not race.standings:
        return "Unrated: a game was disqualified."
    if race.over:
        played = race.standings[0].moves
        return f"Unrated: {'nobody took the run' if played else 'the run had no move'}."
    until = f" until {when(race.closes_at)}" if race.closes_at else ""
    if you:
        return f"Your run waits for a rival{until}, and a notice will say how it went."
    return f"The run waits for a rival{until}."


def _still_open(race: Race, you: Standing | None) -> str:
    playing = [row for row in race.standings if not row.outcome]
    if race.state != "running" or len(playing) != 1:
        return "The result is still open."
    name = _called(playing[0], you, "You")
    verb = "are" if you and not you.outcome else "is"
    unrated = f" {_rating_news(race, you)}" * (race.rated is False)
    return f"{name} {verb} still playing, so the result is open.{unrated}"


def _why_drawn(either: Standing, variant: Variant) -> str:
    if either.outcome == "won":
        return f"both finished in {_time(either)}"
    if not either.moves:
        return "neither made a move"
    return f"neither finished, and both reached {words.reached(either.progress, variant)}"


def _why_won(winner: Standing, loser: Standing, you: Standing | None, variant: Variant) -> str:
    first, second = _called(winner, you), _called(loser, you)
    if winner.outcome == loser.outcome == "won":
        if loser.assisted and not winner.assisted:
            return f"{second} finished in {_time(loser)}, but an assisted win ranks lower"
        return f"{first} finished in {_time(winner)}, and {second} in {_time(loser)}"
    if winner.outcome == "won":
        failed = "didn't" if loser.outcome else "hadn't by then"
        return f"{first} finished in {_time(winner)}, and {second} {failed}"
    if not loser.moves:
        return f"{second} made no move"
    further = words.reached(winner.progress, variant)
    return f"neither finished, and {first} got further, with {further} to {loser.progress}"


def _rating_news(race: Race, you: Standing | None) -> str:
    if race.pace:
        return "A race against the house bot is unrated."
    if not race.rated:
        return f"Unrated: {_why_unrated(race, you)}."
    if you and you.rating is not None and you.rating_change is not None:
        return f"Your rating is {you.rating + you.rating_change} ({you.rating_change:+})."
    changes = [
        f"{_called(row, you)} {row.rating + row.rating_change} ({row.rating_change:+})"
        for row in race.standings
        if row.rating is not None and row.rating_change is not None
    ]
    return f"Ratings: {', '.join(changes)}."


def _why_unrated(race: Race, you: Standing | None) -> str:
    for row in race.standings:
        if row.assisted:
            return f"{_called(row, you)} won at over six moves a second, which counts as assisted"
    # Whoever takes a run is rated even if they never move.
    for row in race.standings:
        if row.outcome and not row.moves and race.opener in (None, row.player.id):
            return f"{_called(row, you)} made no move"
    return "a game was disqualified"
