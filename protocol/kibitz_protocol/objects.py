"""Players, races and the lobby, as replies and pushes carry them.

What the server sends is plain dataclasses, which cost little to build and which orjson encodes
natively. Fields whose values may grow (outcomes, states, variants) are strings, not enums, so
that a client reads what a later server says.
"""

from dataclasses import dataclass


@dataclass(kw_only=True)
class Player:
    """Somebody who plays. Names need not be unique."""

    id: str
    name: str
    bot: bool


@dataclass(kw_only=True)
class Standing:
    """One entrant's place in a race."""

    rank: int
    player: Player
    game: str | None
    home: int
    moves: int
    undos: int
    elapsed_ms: int | None
    outcome: str | None


@dataclass(kw_only=True)
class ListedRace:
    """A race without its standings."""

    id: str
    kind: str
    variant: str
    state: str
    rev: int
    date: str | None
    closes_at: int | None
    host: Player | None
    audience: str
    custom: bool
    undo: bool
    boards: str
    commitment: str
    time_limit_ms: int
    countdown_ms: int | None
    starts_at: int | None
    entrants: int
    rematch: str | None

    @property
    def over(self) -> bool:
        return self.state in ("finished", "cancelled")


@dataclass(kw_only=True)
class Race(ListedRace):
    """One deal, with a game for each entrant. Of two copies, keep the one with the higher `rev`."""

    standings: list[Standing]


@dataclass(kw_only=True)
class ListedGame:
    """A live game in the lobby."""

    id: str
    variant: str
    player: Player
    home: int
    moves: int
    watchers: int


@dataclass(kw_only=True)
class Lobby:
    """What is being played now. `featured` is the id of the game best worth watching."""

    games: list[ListedGame]
    races: list[ListedRace]
    featured: str | None
