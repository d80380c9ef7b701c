"""What the HTTP routes give."""

from dataclasses import dataclass

from .events import AnyEvent, Game
from .objects import ListedRace, Player, Race, Standing
from .ratings import Rating

RECORD_FORMAT = 1


@dataclass(kw_only=True)
class Reveal:
    """The secret behind a commitment. `solution` wins a deal that was offered as winnable."""

    deal: str
    salt: str
    solution: str | None


@dataclass(kw_only=True)
class Record:
    """A whole game. `reveal` is None until the game, or its race, is over."""

    format: int
    game: Game
    events: list[AnyEvent]
    reveal: Reveal | None


@dataclass(kw_only=True)
class Review:
    """Where a game was lost, judged with all cards known.

    `verdict` is `won`, `lost_by_move`, `never_winnable`, `still_winnable` or `unknown`. Of the
    `moves` that stand, `line` wins after the first `winnable_after`, and nothing does after
    `lost_after`. `odds` has the gallery's, at the deal and after each move.

    For `lost_by_move`, `hint` is what the adviser would have played instead, seeing only what the
    player had, and `hint_keeps_win` whether a win is left after that, or None if that is unproved.
    After a draw, that means after the first card that the adviser then moves.

    While `searching` is true, a larger search is on its way, so asking again may tell more.
    """

    verdict: str
    moves: str
    winnable_after: int | None
    lost_after: int | None
    line: str | None
    hint: str | None
    hint_keeps_win: bool | None
    odds: list[float]
    searching: bool = False


@dataclass(kw_only=True)
class Split:
    elapsed_ms: int
    home: int


@dataclass(kw_only=True)
class ProgressSplit:
    elapsed_ms: int
    progress: int


@dataclass(kw_only=True)
class Splits:
    """A game's count of cards home over time: a pace to race against, with no card shown.

    `progress` is the same for the figure that ranks a race, which in some games counts more.
    """

    game: str
    player: Player
    started_at: int
    outcome: str | None
    elapsed_ms: int | None
    splits: list[Split]
    progress: list[ProgressSplit]
    race: str | None


@dataclass(kw_only=True)
class Odds:
    """The gallery's odds after each of a game's events, beginning with the deal."""

    game: str
    odds: list[float]


@dataclass(kw_only=True)
class Challenge(Splits):
    """An ended game's deal, pace and result, for somebody else to play against.

    A link to a private game's challenge needs its `key`, which is null for any other game.
    """

    key: str | None
    variant: str
    deal: str
    undo: bool
    audience: str
    home: int
    moves: int
    assisted: bool
    unconfirmed: bool


@dataclass(kw_only=True)
class Stretch:
    """A part of a game, from the position after event `seq`, `elapsed_ms` into the game.

    `count` is the moves that were undone, or the passes through the stock, or 0 for a pause.
    """

    seq: int
    elapsed_ms: int
    duration_ms: int
    count: int


@dataclass(kw_only=True)
class TimeSpent:
    """The time that went on one thing, and its `longest` few stretches, the longest first."""

    total_ms: int
    longest: list[Stretch]


@dataclass(kw_only=True)
class Timing:
    """Where a game's time went: on long pauses, on moves that were `undone`, and on passes through
    the stock that moved nothing. A pause may be part of one of the others.
    """

    game: str
    elapsed_ms: int
    pauses: TimeSpent
    undone: TimeSpent
    idle_passes: TimeSpent


@dataclass(kw_only=True)
class RacePage:
    """A race with one page of a board. `total` counts that board; `you` needs a token.

    `latest_rematch` is the last race that following `rematch` from one to the next leads to.
    `theirs` is the standing of the player who was asked about. `par_ms` is a time to beat, in a
    daily whose field is too small for a percentile.
    """

    race: Race
    reveal: Reveal | None
    total: int
    you: Standing | None
    theirs: Standing | None = None
    latest_rematch: str | None
    par_ms: int | None = None


@dataclass(kw_only=True)
class Runs:
    """A player's duels that are waiting for a rival, the latest first."""

    runs: list[Race]


@dataclass(kw_only=True)
class Days:
    """Daily races, latest first."""

    races: list[ListedRace]


@dataclass(kw_only=True)
class Replays:
    """Public races that have finished lately, the best worth watching first."""

    races: list[ListedRace]


@dataclass(kw_only=True)
class FoundPlayers:
    """In the order of their names."""

    players: list[Player]


@dataclass(kw_only=True)
class Stats:
    """A player's ended games of one variant, but for supplied deals and those with no move.

    The bests are clean wins, and never unconfirmed ones.
    """

    played: int
    won: int
    best_time_ms: int | None
    fewest_moves: int | None


@dataclass(kw_only=True)
class GameSummary:
    id: str
    variant: str
    race: str | None
    audience: str
    custom: bool
    started_at: int
    outcome: str | None
    elapsed_ms: int | None
    home: int
    moves: int
    assisted: bool
    unconfirmed: bool


@dataclass(kw_only=True)
class ExportedGame:
    """A line of `games.jsonl`. `moves` are those that stand, as a line that `start` accepts."""

    id: str
    variant: str
    deal: str
    moves: str
    outcome: str
    elapsed_ms: int
    home: int
    assisted: bool
    player: Player
    race: str | None
    started_at: int
    custom: bool
    undo: bool


@dataclass(kw_only=True)
class PlayedGames:
    """The latest first."""

    games: list[GameSummary]


@dataclass(kw_only=True)
class PlayedRace:
    """A live race that a player hosted or entered, and their result if they have one."""

    race: ListedRace
    entered: bool
    outcome: str | None
    elapsed_ms: int | None
    assisted: bool


@dataclass(kw_only=True)
class PlayedRaces:
    """The unfinished ones first, and then the latest."""

    races: list[PlayedRace]


@dataclass(kw_only=True)
class Profile:
    """`streak` counts the days running, up to today or yesterday, with a daily race won.

    `days_won` has the variants won on each day, for the last 400 days. `ratings` has each variant
    in which they have a rated duel.
    """

    player: Player
    stats: dict[str, Stats]
    streak: int
    best_streak: int
    games: list[GameSummary]
    days_won: dict[str, list[str]]
    ratings: dict[str, Rating]


@dataclass(kw_only=True)
class Site:
    """Whose site this is. `address` is what to begin its links with, if that is known.

    `database` is `sqlite` or `postgresql`, and `time_zone` is where its days end.
    """

    name: str
    contact: str | None
    address: str | None
    version: str
    database: str
    time_zone: str
    house_bots: int
