"""Line mode: a tournament told as plain lines."""

from datetime import tzinfo

from kibitz_protocol import PlayedTournament, Tournament, TournamentStanding
from kibitz_protocol.notation import count
from kibitz_protocol.objects import ListedRace

from ..shared import words
from ..shared.lookup import with_own_row
from ..tournament import LiveTournament
from .output import NewLines, say


def introduce(tournament: Tournament, link: str) -> None:
    say(f"{words.name_of(tournament.host)}'s tournament, “{tournament.title}”: {link}")


def state(tournament: Tournament) -> str:
    return f"The tournament is {words.tournament_state(tournament)}."


def round_line(race: ListedRace, link: str, zone: tzinfo | None = None) -> str:
    return f"{words.race_title(race)} ({race.variant}) {words.round_status(race, zone)}: {link}"


def list_line(played: PlayedTournament, link: str) -> str:
    notes = [words.tournament_state(played.tournament)]
    if played.rank is None:
        notes.append("hosted")
    else:
        notes.append(f"number {played.rank} with {count(played.points or 0, 'point')}")
    if race := played.waiting:
        notes.append(f"round {race.round} {words.round_status(race)}")
    return f"{link}  {', '.join(notes)}: “{played.tournament.title}”"


def standing(row: TournamentStanding, rounds: list[ListedRace]) -> str:
    """`1. Ada: 7 points (4, -, 3)`, with the points of each finished round."""
    each = [
        "-" if points is None else str(points)
        for race, points in zip(rounds, row.rounds, strict=False)
        if race.state == "finished"
    ]
    line = (
        f"{row.rank}. " * bool(each)
        + f"{words.name_of(row.player, row.namesake)}: {count(row.points, 'point')}"
    )
    return line + f" ({', '.join(each)})" * bool(each) + ", left" * row.left


def standing_lines(tournament: Tournament, you: TournamentStanding | None) -> list[str]:
    own = you and you.player.id
    return [
        standing(row, tournament.rounds) + " (you)" * (row.player.id == own)
        for row in with_own_row(tournament.standings, you)
    ]


def show_standings(tournament: Tournament, you: TournamentStanding | None) -> None:
    say(state(tournament), *standing_lines(tournament, you))


def show_news(live: LiveTournament, address: str, report: NewLines) -> None:
    """Print what is new in its state, standings and unfinished rounds, and at its end all of it."""
    tournament = live.state
    rounds = [round_line(r, f"{address}/race/{r.id}") for r in tournament.rounds if not r.over]
    lines = [state(tournament), *standing_lines(tournament, live.you), *rounds]
    report.say(lines, everything=tournament.over)
