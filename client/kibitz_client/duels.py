"""What can be told of a duel, or of a race against the house bot, without asking the server."""

from kibitz_protocol import Race, Standing
from kibitz_protocol.objects import ListedRace

SEATS = 2


def is_duel(race: ListedRace) -> bool:
    """A race against the house bot counts as one, since only its rating differs."""
    return race.kind in ("duel", "house")


def rival_of(race: Race, you: Standing | None) -> Standing | None:
    if you is None or not is_duel(race):
        return None
    return next((row for row in race.standings if row.player.id != you.player.id), None)


def decided(race: ListedRace) -> bool:
    """Whether its order can no longer change. Ratings may move while the loser plays on."""
    return race.over or bool(race.rated)


def result_of(you: Standing, rival: Standing) -> str:
    return "won" if you.rank < rival.rank else "lost" if you.rank > rival.rank else "drawn"


def took_run(race: ListedRace, you: Standing | None) -> bool:
    """Whether the rival began first, and so is ahead of your clock or has ended."""
    return you is not None and race.opener not in (None, you.player.id)


def hides_rival(race: ListedRace, you: Standing | None) -> bool:
    """Whether the standings would tell you how a run ends before you have got there."""
    return bool(you and took_run(race, you) and not you.outcome and not decided(race))
