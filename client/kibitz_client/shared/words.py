"""Games, races and tournaments in words, for line mode and full screen alike."""

import math
import random
import re
from collections.abc import Sequence
from datetime import tzinfo

from kibitz_protocol import (
    Ended,
    Event,
    Game,
    Moved,
    Player,
    Race,
    Record,
    Splits,
    Standing,
    Tournament,
    TournamentStanding,
    Undone,
    Variant,
    fold,
)
from kibitz_protocol.errors import KibitzError
from kibitz_protocol.notation import FACE_DOWN, card_name, commitment, count, transfer
from kibitz_protocol.objects import ListedRace
from kibitz_protocol.pages import PlayedRace
from kibitz_protocol.tournaments import ListedTournament

from ..duels import is_duel
from .schedule import when

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_OUTCOMES = {"won": "won in", "lost": "out of moves after", "timeout": "out of time after"}
_STATES = {"open": "open to join", "countdown": "about to start"}
_BY_ANY_HOST = {
    "cancelled": "A host cancelled the race.",
    "finished": "A host ended the race early.",
}
_REASONS = {
    ("cancelled", "host"): "The host cancelled the race.",
    ("cancelled", "empty"): "The race was cancelled because everybody left.",
    ("cancelled", "lapsed"): "The race was cancelled because nobody started it within a day.",
    ("finished", "host"): "The host ended the race early.",
    ("finished", "abandoned"): "The host had gone, so an entrant ended the race.",
}
_MOODS = "Bold Bright Calm Deft Eager Fair Keen Lucky Merry Nimble Quick Sly Steady Witty"
_BIRDS = "Crane Dove Finch Heron Jay Kite Lark Owl Plover Robin Swift Tern Thrush Wren"

SEALED = (
    "This game is sealed: it belongs to a race, and its cards would give the deal away. "
    "They open to everyone when the race is over, and to an entrant who has won it."
)
HINT_COST = (
    "A hint marks this game as assisted: a win then ranks below every clean win, "
    "and is not your best time."
)
PROVING = "Waiting for the server to prove a deal winnable."
NO_WAY_FORWARD = "No way forward was found."
SIGNED_OUT = "This computer was signed out, or the server no longer knows its player."
HOW_TO_SIGN_IN = (
    "To get back in, get a code where you are still signed in (kibitz pair, or the page /me), "
    "and run: kibitz login CODE. Or run kibitz login, and paste your recovery key."
)
LOST_PLAYER = f"{SIGNED_OUT} {HOW_TO_SIGN_IN} If you deleted the player, play again as a new one."
AUDIENCES = {"public": "anyone", "link": "those with the link", "nobody": "nobody"}
"""Who may watch a game."""
HOST_GONE = "The host has gone, so any entrant may start the race."
ABANDONED = "The host has gone, and all who are left to finish are away, so you may end the race."


def why_sealed(refusal: KibitzError) -> str:
    """A duel's cards don't open to its winner, as other races' do, and a daily's only to some."""
    return refusal.message if refusal.reason in ("duel_sealed", "daily_sealed") else SEALED


def clean(text: str) -> str:
    """One line of anybody's text, with nothing left in it that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", text)


def clock(ms: int, tenths: bool = False) -> str:
    minutes, seconds = divmod(max(ms, 0) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    text = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{text}.{ms % 1000 // 100}" if tenths else text


def seconds_to(instant: int, now: int) -> int:
    return max(0, math.ceil((instant - now) / 1000))


def name_of(player: Player, namesake: int | None = None) -> str:
    return player.name + " (bot)" * player.bot + (f" #{namesake}" if namesake else "")


def made_up_name() -> str:
    """To offer a newcomer, before there is a player for the server to name."""
    return f"{random.choice(_MOODS.split())} {random.choice(_BIRDS.split())}"


def card(code: str) -> str:
    return card_name(code) if len(code) == 2 else code


def pile(cards: Sequence[str]) -> str:
    """A pile from bottom to top: `3 down, 9♣ 8♥`."""
    down = cards.count(FACE_DOWN)
    up = " ".join(card(code) for code in cards if code != FACE_DOWN)
    return ", ".join(filter(None, [f"{down} down" if down else "", up])) or "empty"


def moved_card(game: Game, move: str) -> str | None:
    """The deepest card that a move would take, if it takes any."""
    if (parts := transfer(move)) is None:
        return None
    cards = game.piles.get(parts.source, ())
    return cards[-parts.size] if 0 < parts.size <= len(cards) else None


def move_with_card(game: Game, move: str) -> str:
    """A move with the card that it takes: `t3-t5x2 (7♥)`."""
    return f"{move} ({card(code)})" if (code := moved_card(game, move)) else move


def event_text(before: Game, event: Event) -> str:
    match event:
        case Moved():
            return move_with_card(before, event.move)
        case Undone():
            return f"undo {event.move}"
        case Ended():
            return event.outcome
    return event.kind.replace("_", " ")


def result(outcome: str | None, elapsed_ms: int | None) -> str:
    """`won in 2:31.4`, `resigned after 0:12.0` or `playing`."""
    if outcome is None:
        return "playing"
    return f"{_OUTCOMES.get(outcome, f'{outcome} after')} {clock(elapsed_ms or 0, tenths=True)}"


def score_line(game: Game) -> str:
    return f"{game.home} home, {count(game.moves, 'move')}, score {game.score}"


def terms(game: Game) -> str:
    """`private, practice`: what sets a game apart from a public one on a random deal."""
    marks = {
        "private": game.audience == "nobody",
        "by link": game.audience == "link",
        "practice": game.custom and not game.race,
        "winnable": game.winnable and not game.custom,
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)


def ending(game: Game) -> str:
    text = result(game.outcome, game.elapsed_ms)
    return f"{text[0].upper()}{text[1:]}: {score_line(game)}."


def commitment_check(record: Record) -> str:
    if record.reveal is None:
        return "The deal isn't revealed yet."
    revealed = commitment(record.reveal.salt, record.reveal.deal.split())
    kept = revealed == record.game.commitment == fold(None, record.events[0]).commitment
    return f"The deal {'matches' if kept else 'DOES NOT match'} its commitment."


def reached(progress: int, variant: Variant) -> str:
    """The figure that ranks a race, with the variant's name for it: `12 home`, `22 in order`."""
    return f"{progress} {variant.progress.label.lower()}"


def latest_progress(splits: Splits) -> int:
    return splits.progress[-1].progress if splits.progress else 0


def progress(splits: Splits, variant: Variant, namesake: int | None = None) -> str:
    cards = f"{count(latest_progress(splits), 'card')} {variant.progress.label.lower()}"
    state = result(splits.outcome, splits.elapsed_ms)
    return f"{name_of(splits.player, namesake)}: {cards}, {state}."


def rank(row: Standing) -> str:
    """The rank, or nothing while nobody has moved and so everybody shares the first."""
    return "" if row.rank == 1 and not row.moves else str(row.rank)


def no_move_label(row: Standing) -> str:
    """What to say of an entrant who has been dealt in and made no move; or nothing."""
    if row.moves or row.game is None:
        return ""
    return "didn't play" if row.outcome else "no move yet"


def ranks_as_assisted(row: Standing, race: ListedRace) -> bool:
    """Whether it is a bot's clean win, which may be below a person's slower one."""
    clean_win = row.outcome == "won" and not row.assisted
    among_people = race.kind != "daily" and not is_duel(race)
    return among_people and row.player.bot and clean_win and row.rank > 1


def standing(row: Standing, race: ListedRace, variant: Variant) -> str:
    name = name_of(row.player, row.namesake)
    if row.game is None:
        return f"{name}: ready"
    counts = f"{row.home} home, {count(row.moves, 'move')}, {count(row.undos, 'undo')}"
    counts += f", {reached(row.progress, variant)}" * (row.progress > row.home)
    state = result(row.outcome, row.elapsed_ms)
    return f"{row.rank}. {name}: {state}, {no_move_label(row) or counts}" + caveats(row, race)


def caveats(row: Standing, race: ListedRace) -> str:
    """`, 2 hints, assisted` or `, unconfirmed`, to follow a result; or nothing."""
    if row.unconfirmed:
        return ", unconfirmed"
    if ranks_as_assisted(row, race):
        return ", ranked as assisted, like any bot"
    return f", {count(row.hints, 'hint')}" * bool(row.hints) + ", assisted" * row.assisted


def race_rank(race: Race, you: Standing) -> str:
    """`number 2 of 7`, on the board that you are ranked on."""
    total = race.ranked_bots if race.date and you.player.bot else race.ranked
    return f"number {you.rank} of {total}" if rank(you) else "unplaced"


def yardstick(race: Race, you: Standing | None, par_ms: int | None) -> str:
    """What a daily's result can be measured by: the field if it is big enough, or else par."""
    if race.date and you and you.outcome and (percentile := race.percentile(you)):
        return f"That is as good as {percentile}% of the field, or better."
    return f"Par is {clock(par_ms)}." if par_ms else ""


def sentences(*parts: str | None) -> str:
    """Those that aren't empty, on one line."""
    return " ".join(filter(None, parts))


def participation(played: PlayedRace) -> str:
    """What a player did in a race."""
    if not played.outcome:
        return "entered" if played.entered else "hosted"
    return result(played.outcome, played.elapsed_ms) + ", assisted" * played.assisted


def race_name(race: ListedRace) -> str:
    if is_duel(race):
        return "House bot race" if race.pace else "Duel"
    if race.round:
        return f"Round {race.round}"
    return f"{name_of(race.host)}'s race" if race.host else f"Daily race of {race.date}"


def race_title(race: ListedRace) -> str:
    if race.round and race.title:
        return f"{race_name(race)}: {race.title}"
    return race.title or race_name(race)


def why_ended(race: ListedRace) -> str | None:
    """Why it was cancelled or ended early."""
    if race.reason == "host" and race.cohosts:
        return _BY_ANY_HOST.get(race.state)
    return _REASONS.get((race.state, race.reason or ""))


def waiting_for_host(race: ListedRace) -> str:
    if race.cohosts:
        return "Waiting for the host or a co-host to start."
    return "Waiting for the host to start."


def started_by(starter: Player, *, to_host: bool) -> str:
    """Who started a race in its host's absence."""
    host = "you were" if to_host else "its host was"
    return f"{name_of(starter)} started the race while {host} away."


def race_state(race: ListedRace) -> str:
    state = "waiting" if race.round and race.state == "open" else race.state
    return f"{_STATES.get(state, state)}, {count(race.entrants, 'entrant')}"


def race_terms(race: ListedRace) -> str:
    undo = "undo on" if race.undo else "undo off"
    deal = "a supplied deal" if race.custom else "a deal proven winnable"
    return f"time limit {clock(race.time_limit_ms)}, {undo}, {race.boards} boards, {deal}"


def special_terms(race: ListedRace) -> list[str]:
    """The terms that are worth a word only when they are set."""
    rules = {"hints off": not race.hints, "late entry": race.late, "locked": race.locked}
    return [rule for rule, holds in rules.items() if holds]


def missing_label(race: ListedRace) -> str:
    """What to call those who are `missing`."""
    return "Sitting out" if race.tournament else "Not yet back"


def round_status(race: ListedRace, zone: tzinfo | None = None) -> str:
    """Where a round stands, to follow its name: `is open until Sun 9 Jun 21:00 BST`."""
    if race.over:
        return "is finished" if race.state == "finished" else "was cancelled"
    start = when(race.starts_at, zone) if race.starts_at else None
    if race.closes_at:
        close = when(race.closes_at, zone)
        if start and race.state == "open":
            return f"opens {start.removesuffix(close[close.rindex(' ') :])}, until {close}"
        return f"is open until {close}"
    if race.state == "open":
        return (
            f"starts {start}"
            if start
            else "waits for a host"
            if race.cohosts
            else "waits for the host"
        )
    return "is about to start" if race.state == "countdown" else "is being played"


def round_news(race: ListedRace) -> str:
    """`Round 2 is being played`."""
    return f"{race_name(race)} {round_status(race)}"


def tournament_state(tournament: ListedTournament) -> str:
    state = "locked" if tournament.locked and not tournament.over else tournament.state
    return f"{state}, {count(tournament.members, 'member')}"


def tournament_rank(tournament: Tournament, you: TournamentStanding) -> str:
    return f"number {you.rank} of {tournament.ranked}, with {count(you.points, 'point')}"
