"""A scheduled round as an event for a calendar."""

from datetime import UTC, datetime

from kibitz_games.catalogue import EXPERTS

from ..store.rows import RaceRow, TournamentRow


def ics(race: RaceRow, tournament: TournamentRow, site: str, link: str, now: int) -> bytes:
    """A window is an event for as long as it is open, and a live round until its time is up."""
    from icalendar import Calendar, Event  # Few servers are ever asked for one.

    starts_at, variant = race.starts_at or 0, EXPERTS[race.variant].rules.variant.name
    event = Event()
    event.add("uid", f"{race.id}@kibitz")
    event.add("dtstamp", _instant(now))
    event.add("dtstart", _instant(starts_at))
    event.add("dtend", _instant(race.closes_at or starts_at + race.time_limit_ms))
    event.add("summary", f"{tournament.title}: {race.title or f'Round {race.round}'}")
    event.add("description", f"{variant} on {site}: {link}")
    event.add("url", link)
    event.add("status", "CANCELLED" if race.state == "cancelled" else "CONFIRMED")
    calendar = Calendar()
    calendar.add("prodid", "-//Kibitz//Rounds//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())


def _instant(at: int) -> datetime:
    return datetime.fromtimestamp(at // 1000, UTC)
