"""The kinds of contest, each in a module that states its own terms. Pure."""

from ...store.rows import RaceRow
from ..drafts import Kind
from .daily import Daily
from .duel import DUEL
from .house import HOUSE_RACE
from .live import LiveRace
from .rounds import LiveRound, WindowRound

_ALONE: dict[str, Kind] = {"daily": Daily(), "live": LiveRace(), "duel": DUEL, "house": HOUSE_RACE}
_ROUNDS: dict[str, Kind] = {"live": LiveRound(), "window": WindowRound()}


def kind_of(race: RaceRow) -> Kind:
    return (_ROUNDS if race.tournament else _ALONE)[race.kind]
