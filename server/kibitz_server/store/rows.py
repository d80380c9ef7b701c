"""What goes into the store and comes out of it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Row

from kibitz_protocol import Player, Preferences
from kibitz_protocol.notation import commitment
from kibitz_protocol.pages import Reveal

T = TypeVar("T", bound="Secret | TournamentRow")
EventRow = tuple[str, int, bytes]
"""Game, seq and the encoded event."""
_BOOLEANS = bool, bool | None


@dataclass(kw_only=True, repr=False)
class Secret:
    """A deal, with the salt of its commitment and its winning line if it was proven."""

    deal: str
    salt: str
    solution: str | None

    def commitment(self) -> str:
        return commitment(self.salt, self.deal.split())

    def reveal(self) -> Reveal:
        return Reveal(deal=self.deal, salt=self.salt, solution=self.solution)


@dataclass(kw_only=True, repr=False)
class GameRow(Secret):
    id: str
    player: Player
    variant: str
    audience: str
    custom: bool
    undo: bool
    started_at: int
    key: str | None = None
    race: str | None = None
    sealed: bool = False
    fresh: bool = False
    deadline: int | None = None


@dataclass(kw_only=True, repr=False)
class RaceTerms:
    """What a host chooses, under the names that `race.create` uses. A rematch keeps them."""

    variant: str
    audience: str
    undo: bool
    boards: str
    time_limit_ms: int
    countdown_ms: int | None = None
    title: str | None = None
    hints: bool = True
    late: bool = False


@dataclass(kw_only=True, repr=False)
class RaceRow(Secret, RaceTerms):
    id: str
    kind: str
    state: str
    custom: bool
    created_at: int
    due_at: int | None
    rev: int = 1
    date: str | None = None
    host: Player | None = None
    key: str | None = None
    starts_at: int | None = None
    closes_at: int | None = None
    entrants: int = 0
    playing: int = 0
    rematch: str | None = None
    surplus: bool = False
    locked: bool = False
    reason: str | None = None
    ranks_stored: bool = False
    scored: bool = False
    prequel: str | None = None
    first_host: str | None = None
    tournament: str | None = None
    round: int | None = None
    started_by: str | None = None
    ended_by: str | None = None
    opener: str | None = None
    opener_rating: int | None = None
    pool: str | None = None
    rated: bool | None = None
    pace: str | None = None
    cohosts: tuple[str, ...] = ()
    titled_by: str | None = None

    @property
    def host_id(self) -> str | None:
        return self.host.id if self.host else None

    @property
    def gathering(self) -> bool:
        return self.state in ("open", "countdown")

    @property
    def dealt(self) -> bool:
        return self.state in ("running", "finished")

    @property
    def over(self) -> bool:
        return self.state in ("finished", "cancelled")


class NewGame(NamedTuple):
    """`events` is the deal, and any moves that it came with. Those may even give it a `result`."""

    row: GameRow
    home: int
    events: Sequence[bytes]
    result: "Progress | None" = None


class Progress(NamedTuple):
    """A game's counts after an action, if it ends or is in a race. `seq` is its first event's.

    A hint has no event. Its row says only the count of `hints`, and has minus that for a `seq`.
    A row that says nothing at all asks for its player's unconfirmed win to be judged again.
    """

    game: str
    seq: int
    race: str | None
    player: str
    home: int = 0
    moves: int = 0
    undos: int = 0
    outcome: str | None = None
    elapsed_ms: int | None = None
    reached_ms: int | None = None
    hasty: bool = False
    hints: int = 0
    partial: int = 0
    pace: float | None = None


class Action(NamedTuple):
    """What is stored all or not at all. `key` is its first event's game and seq."""

    key: tuple[str, int]
    events: Sequence[EventRow]
    progress: Progress | None


class StoredGame(NamedTuple):
    """`pack` has its events as far as number `packed`, and its solution. Without one, `dealt` is
    its first event. `result` is its row's `home`, `moves`, `outcome` and `elapsed_ms`.
    """

    row: GameRow
    dealt: bytes | None
    seq: int
    packed: int
    pack: bytes | None
    result: tuple[int, int, str | None, int | None]


class Entry(NamedTuple):
    """A seat in a race. `status` is `in`, `left` or `disqualified`.

    `mark` is `removed` for one who may not come back, or `invited` for one who raced before a
    rematch, or is a member of the round's tournament. Without a seat, both count as having `left`.

    `rank` is stored soon after the race finishes, and counts the disqualified as if they weren't.
    """

    player: Player
    status: str
    joined: int
    game: str | None = None
    home: int = 0
    moves: int = 0
    undos: int = 0
    outcome: str | None = None
    elapsed_ms: int | None = None
    reached_ms: int | None = None
    hasty: bool = False
    hints: int = 0
    mark: str | None = None
    partial: int = 0
    rank: int | None = None
    started_at: int | None = None
    rating: int | None = None
    provisional: bool | None = None
    rating_change: int | None = None
    pace: float | None = None
    unconfirmed: bool = False

    @property
    def listed(self) -> bool:
        return self.status == "in"

    @property
    def progress(self) -> int:
        return self.home + self.partial

    @property
    def assisted(self) -> bool:
        return bool(self.hints or self.hasty)


@dataclass(kw_only=True)
class TournamentRow:
    id: str
    title: str
    host: Player
    key: str | None
    audience: str
    created_at: int
    due_at: int | None
    state: str = "open"
    locked: bool = False
    rev: int = 1
    members: int = 0
    rounds: int = 0
    cohosts: tuple[str, ...] = ()
    titled_by: str | None = None

    @property
    def host_id(self) -> str:
        return self.host.id

    @property
    def over(self) -> bool:
        return self.state == "finished"


class Member(NamedTuple):
    """`status` is `in`, `left` or `removed`. `scores` ends at the last round they were in."""

    player: Player
    status: str
    joined: int
    scores: tuple[int | None, ...] = ()

    @property
    def points(self) -> int:
        return sum(filter(None, self.scores))

    @property
    def listed(self) -> bool:
        return self.status == "in" or (self.status == "left" and bool(self.scores))


class Version(NamedTuple):
    """A contest's `rev`, whether moves wait to be tallied, and whether its ranks are stored."""

    rev: int = 0
    queued: bool = False
    ranks_stored: bool = False


class Account(NamedTuple):
    """`changed_at` rises with every change that running servers must act on.

    `own_name` is their name while `player` has a stand-in for it.
    """

    player: Player
    preferences: Preferences
    banned: bool = False
    changed_at: int | None = None
    moderator: bool = False
    deleted: bool = False
    own_name: str | None = None

    @property
    def unmasked(self) -> Player:
        """The player under their own name, for themselves and for moderators."""
        return replace(self.player, name=self.own_name or self.player.name)


class Credential(NamedTuple):
    """A token that is known, by its hash: whose it is, and when its device was last used."""

    hash: str
    account: Account
    device: str
    used_at: int

    @property
    def player(self) -> Player:
        return self.account.player


def with_player(kind: type[T], row: Row[Any], field: str) -> T:
    """A row joined to `players`, with the id in `field` replaced by the player."""
    columns = row._mapping
    values: dict[str, Any] = {one.name: columns[one.name] for one in fields(kind)}
    for one in fields(kind):  # SQLite gives a boolean as a number.
        if one.type in _BOOLEANS and values[one.name] is not None:
            values[one.name] = bool(values[one.name])
    if "cohosts" in values:
        values["cohosts"] = tuple(values["cohosts"].split())
    if values[field] is not None:
        values[field] = Player(id=values[field], name=columns["name"], bot=bool(columns["bot"]))
    return kind(**values)
