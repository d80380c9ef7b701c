"""Players, races and the lobby, as replies and pushes carry them.

What the server sends is plain dataclasses, which cost little to build and which orjson encodes
natively. Fields whose values may grow (outcomes, states, variants) are strings, not enums, so
that a client reads what a later server says.
"""

from dataclasses import dataclass

FIELD_FOR_PERCENTILE = 20


@dataclass(kw_only=True)
class Player:
    """Somebody who plays. Names need not be unique."""

    id: str
    name: str
    bot: bool


@dataclass(kw_only=True)
class Preferences:
    """The choices that follow a player between devices. `audience` is who may watch a new game."""

    audience: str = "public"


@dataclass(kw_only=True)
class Standing:
    """One entrant's place in a race. Entrants with equal results share a `rank`.

    `assisted` marks a game that took a hint, or a win at a pace that no person keeps.
    `unconfirmed` marks a very fast win in a daily, until its player shows such a pace on a fresh
    deal. `namesake` numbers the entrants whose names look alike, in the order that they joined.

    In a duel, `rating` is the player's rating from before it, `provisional` says whether that was
    provisional, and `rating_change` is set once the duel is rated. Elsewhere they are null.
    """

    rank: int
    player: Player
    game: str | None
    home: int
    moves: int
    undos: int
    elapsed_ms: int | None
    outcome: str | None
    hints: int
    assisted: bool
    unconfirmed: bool
    progress: int
    namesake: int | None
    rating: int | None
    provisional: bool | None
    rating_change: int | None


@dataclass(kw_only=True)
class ListedRace:
    """A race without its standings.

    `reason` says why it was cancelled or ended early: `host`, `empty`, `lapsed` or `abandoned`.
    `round` is its number in its `tournament`, from 1. `started_by` is the id of the entrant who
    started it in its host's absence.

    A duel's `opener` is the id of the player who went first, or null for a live pair, and `rated`
    is null until that is settled. `pace` is the house bot's, in a race of kind `house`.
    """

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
    title: str | None
    hints: bool
    late: bool
    locked: bool
    tournament: str | None
    reason: str | None
    round: int | None
    started_by: str | None
    opener: str | None
    rated: bool | None
    pace: str | None

    @property
    def over(self) -> bool:
        return self.state in ("finished", "cancelled")


@dataclass(kw_only=True)
class Race(ListedRace):
    """One deal, with a game for each entrant. Of two copies, keep the one with the higher `rev`.

    `ranked` counts the board that `standings` is from, and `ranked_bots` a daily's board of bots.
    """

    standings: list[Standing]
    ranked: int
    ranked_bots: int

    def percentile(self, standing: Standing) -> int | None:
        """The share of its board, in percent, that a standing is ahead of or level with.

        None if the board is too small for that to mean much, or the entrant has made no move.
        """
        field = self.ranked_bots if self.date and standing.player.bot else self.ranked
        if field < FIELD_FOR_PERCENTILE or not standing.moves:
            return None
        return 100 * (field - standing.rank) // field


@dataclass(kw_only=True)
class Gathering:
    """Who is here before the deal. It changes without raising the race's `rev`.

    `away` has the ids of those in `standings` who aren't watching the race, and `missing` those
    who raced last time, or are in its tournament, and have no seat. `may_start` is about you.
    """

    away: list[str]
    missing: list[Player]
    host_gone: bool
    may_start: bool


@dataclass(kw_only=True)
class RaceView:
    """A race as one viewer sees it.

    `you` is their standing, however far down. `barred` says in words why they have none, and
    can't join. While a live race runs, `absent` has the ids of those in `standings` who have made
    no move and aren't watching it. `may_rematch` and `may_end` are about the viewer.

    While the viewer's win is unconfirmed, and can still be confirmed, `confirm_ms` is the most that
    a win on a fresh deal may take for each counted move.
    """

    race: Race
    you: Standing | None
    barred: str | None
    gathering: Gathering | None
    absent: list[str]
    may_rematch: bool
    may_end: bool
    confirm_ms: int | None


@dataclass(kw_only=True)
class ListedGame:
    """A live game in the lobby. `present` is False once its player has left, or long sat idle."""

    id: str
    variant: str
    player: Player
    home: int
    moves: int
    watchers: int
    present: bool


@dataclass(kw_only=True)
class Lobby:
    """What is being played now. `featured` is the id of the game best worth watching."""

    games: list[ListedGame]
    races: list[ListedRace]
    featured: str | None


@dataclass(kw_only=True)
class Gallery:
    """The spectators' side of a game, at event `seq`.

    `odds` estimates the chance that following hints wins from here. `calls` counts the guesses at
    the next move, and `reactions` each reaction so far.
    """

    game: str
    seq: int
    odds: float
    calls: dict[str, int]
    reactions: dict[str, int]


@dataclass(kw_only=True)
class Device:
    """Somewhere that a player is signed in. `used_at` is up to a day behind; `current` is this."""

    id: str
    label: str | None
    added_at: int
    used_at: int
    current: bool


@dataclass(kw_only=True)
class Notice:
    """Something that happened to you, with the ids that apply.

    `kind` is `rematch`, `race_finished`, `race_cancelled`, `removed`, `disqualified` or
    `tournament_finished`. `game` is your own game in the race. `player` is whoever asked for the
    rematch, or your rival in a duel.

    The other fields let you word it without asking for more: that player's `name`, the `title` of
    the tournament or else of the race, and the race's `race_kind`, `variant` and `round`. A duel
    that had two players has your `result`, which is `won`, `lost` or `drawn`.
    """

    id: int
    at: int
    kind: str
    race: str | None
    tournament: str | None
    game: str | None
    player: str | None
    name: str | None
    title: str | None
    race_kind: str | None
    variant: str | None
    round: int | None
    result: str | None
    rating_change: int | None
