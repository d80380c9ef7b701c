"""A scheduled round as an event for a calendar."""

from datetime import UTC, datetime

from ..store.rows import RaceRow, TournamentRow
from .languages import Language


def ics(
    race: RaceRow, tournament: TournamentRow, site: str, link: str, now: int, language: Language
) -> bytes:
    """A window is an event for as long as it is open, and a live round until its time is up."""
    from icalendar import Calendar, Event  # Few servers are ever asked for one.

    starts_at, variant = race.starts_at or 0, language.variant(race.variant).name
    title = race.title or language.say("Round {number}", number=race.round or 0)
    about = language.say("{game} on {site}: {link}", game=variant, site=site, link=link)
    event = Event()
    event.add("uid", f"{race.id}@kibitz")
    event.add("dtstamp", _instant(now))
    event.add("dtstart", _instant(starts_at))
    event.add("dtend", _instant(race.closes_at or starts_at + race.time_limit_ms))
    event.add("summary", f"{tournament.title}: {title}")
    event.add("description", about)
    event.add("url", link)
    event.add("status", "CANCELLED" if race.state == "cancelled" else "CONFIRMED")
    calendar = Calendar()
    calendar.add("prodid", "-//Kibitz//Rounds//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())


def _instant(at: int) -> datetime:
    return datetime.fromtimestamp(at // 1000, UTC)
