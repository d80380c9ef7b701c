"""Line mode: a tournament told as plain lines."""

from datetime import tzinfo

from kibitz_protocol import PlayedTournament, Tournament, TournamentStanding
from kibitz_protocol.notation import count
from kibitz_protocol.objects import ListedRace

from ..shared import words
from ..tournament import LiveTournament
from .output import say


def introduce(tournament: Tournament, link: str) -> None:
    say(f"{words.who(tournament.host)}'s tournament, “{tournament.title}”: {link}")


def state(tournament: Tournament) -> str:
    return f"The tournament is {words.tournament_state(tournament)}."


def round_line(race: ListedRace, link: str, zone: tzinfo | None = None) -> str:
    return f"{words.race_title(race)} ({race.variant}) {words.timing(race, zone)}: {link}"


def listed(played: PlayedTournament, link: str) -> str:
    notes = [words.tournament_state(played.tournament)]
    if played.rank is None:
        notes.append("hosted")
    else:
        notes.append(f"number {played.rank} with {count(played.points or 0, 'point')}")
    if race := played.waiting:
        notes.append(f"round {race.round} {words.timing(race)}")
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
        + f"{words.who(row.player, row.namesake)}: {count(row.points, 'point')}"
    )
    return line + f" ({', '.join(each)})" * bool(each) + ", left" * row.left


def table(tournament: Tournament, you: TournamentStanding | None) -> list[str]:
    """Your own line is there, however far down."""
    rows = {row.player.id: row for row in [*tournament.standings, you] if row}
    own = you and you.player.id
    return [standing(row, tournament.rounds) + " (you)" * (id_ == own) for id_, row in rows.items()]


def show_table(tournament: Tournament, you: TournamentStanding | None) -> None:
    say(state(tournament), *table(tournament, you))


def news(live: LiveTournament, server: str) -> list[str]:
    """All that there is to say of it now, but for the rounds that are over."""
    tournament = live.state
    rounds = [round_line(r, f"{server}/race/{r.id}") for r in tournament.rounds if not r.over]
    return [state(tournament), *table(tournament, live.you), *rounds]
