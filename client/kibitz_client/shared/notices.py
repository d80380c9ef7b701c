"""Notices in words, and marking as read those whose news the player has had."""

from collections.abc import Callable, Iterable
from itertools import takewhile

from kibitz_protocol import Notice

from ..client import Client

_RESULTS = {"won": "You won", "lost": "You lost", "drawn": "You drew"}


def sentence(notice: Notice) -> str:
    contest = _contest(notice)
    subject = contest[0].upper() + contest[1:]
    match notice.kind:
        case "rematch":
            return f"{notice.name or 'Somebody'} asks for a rematch of {contest}."
        case "race_finished" if notice.race_kind == "duel":
            return _duel_result(notice)
        case "race_finished" | "tournament_finished":
            return f"{subject} has finished."
        case "race_cancelled":
            return f"{subject} was cancelled."
        case "removed":
            return f"You were removed from {contest}."
        case "disqualified":
            return f"Your game in {contest} was disqualified."
        case "cohost":
            return f"{notice.name or 'Somebody'} made you a co-host of {contest}."
        case "renamed":
            return f"A moderator changed your name. It is now {notice.name}."
        case "retitled" if notice.title and not notice.round:
            noun = "tournament" if notice.tournament else "race"
            return f"A moderator changed the title of your {noun}. It is now “{notice.title}”."
        case "retitled" if notice.round:
            return f"A moderator changed the title of {contest}."
        case "retitled":
            return f"A moderator removed the title of {contest}."
        case "code_issued":
            return (
                "The site's operator made a code that signs a device in as you. "
                "If you didn't ask for one, check: kibitz devices"
            )
    about = f" about {contest}" if notice.race or notice.tournament else ""
    return f"There is news{about}: {notice.kind.replace('_', ' ')}."


def path(notice: Notice) -> str | None:
    """The page that it is about."""
    if notice.race:
        return f"/race/{notice.race}"
    return f"/tournament/{notice.tournament}" if notice.tournament else None


def last_known(unread: Iterable[Notice], known: Callable[[Notice], bool]) -> int | None:
    """How far `unread` can be marked as read. That takes older ones too, so it stops at news."""
    return max((one.id for one in takewhile(known, unread)), default=None)


async def read_result_of(client: Client, race: str) -> None:
    """The player has just been told how this race finished, so its notice would say it twice."""
    unread = await client.unread_notices()
    if until := last_known(unread, lambda one: (one.kind, one.race) == ("race_finished", race)):
        await client.read_notices(until)


def _contest(notice: Notice) -> str:
    title = f" “{notice.title}”" if notice.title else ""
    if notice.tournament:
        tournament = f"the tournament{title}"
        return f"round {notice.round} of {tournament}" if notice.round else tournament
    if title:
        return f"the race{title}"
    noun = "duel" if notice.race_kind == "duel" else "race"
    return " ".join(filter(None, ["your", notice.variant, noun]))


def _duel_result(notice: Notice) -> str:
    if notice.result not in _RESULTS:
        return f"Your {notice.variant} run has finished unrated, with no rival."
    change = notice.rating_change
    rating = "unrated" if change is None else f"rating {change:+}"
    rival = notice.name or "a rival"
    return f"{_RESULTS[notice.result]} your {notice.variant} duel against {rival} ({rating})."
