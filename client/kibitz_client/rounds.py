"""What can be told of a race, or of a tournament's rounds, without asking the server."""

from kibitz_protocol import Tournament
from kibitz_protocol.objects import ListedRace


def own_clocks(race: ListedRace) -> bool:
    """Whether each entrant's clock starts when they join, as in a daily or a window round."""
    return race.closes_at is not None


def closed(race: ListedRace, now: int) -> bool:
    """Whether its day or window is past. It runs on until the last game ends."""
    return race.closes_at is not None and race.closes_at <= now


def under_way(tournament: Tournament) -> list[ListedRace]:
    """The live rounds that count down or run."""
    begun = [race for race in tournament.rounds if race.state in ("countdown", "running")]
    return [race for race in begun if not own_clocks(race)]


def open_windows(tournament: Tournament, now: int) -> list[ListedRace]:
    """The window rounds that can be played now, the first to close first."""
    running = [race for race in tournament.rounds if race.state == "running" and own_clocks(race)]
    return sorted((r for r in running if not closed(r, now)), key=lambda r: r.closes_at or 0)


def next_live_round(tournament: Tournament) -> ListedRace | None:
    """The first live round that waits for the host, or else the one that is due soonest."""
    waiting = [race for race in tournament.rounds if race.state == "open" and not own_clocks(race)]
    return min(waiting, key=lambda race: race.starts_at or 0, default=None)
