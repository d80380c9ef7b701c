"""Players, races and the lobby, as replies and pushes carry them.

What the server sends is plain dataclasses, which cost little to build and which orjson encodes
natively. Fields whose values may grow (outcomes, states, variants) are strings, not enums, so
that a client reads what a later server says.
"""

from dataclasses import dataclass

from .notation import Param

FIELD_FOR_PERCENTILE = 20


@dataclass(kw_only=True)
class Player:
    """Somebody who plays."""

    id: str
    """The player's id, which never changes."""
    name: str
    """Their name today. Names need not be unique."""
    bot: bool
    """Whether they said that they are a program."""


@dataclass(kw_only=True)
class Preferences:
    """The choices that follow a player between devices."""

    audience: str = "public"
    """Who may watch a new game: `public`, `link` or `nobody`."""
    language: str | None = None
    """The language of the browser's pages: a tag such as `de`, or `auto` for the browser's own. It
    is null until one is chosen.
    """


@dataclass(kw_only=True)
class Standing:
    """One entrant's place in a race."""

    rank: int
    """Their place, from 1. Entrants with equal results share one."""
    player: Player
    """The entrant."""
    game: str | None
    """The id of their game, or null before the deal."""
    home: int
    """The cards that they have home."""
    moves: int
    """The moves that they have made, including those that were undone."""
    undos: int
    """The moves that they have taken back."""
    elapsed_ms: int | None
    """How long their game lasted, or null until it has ended."""
    outcome: str | None
    """How their game ended, or null until it has."""
    hints: int
    """The hints that they have taken."""
    assisted: bool
    """Whether they took a hint, or won at a pace that no person keeps."""
    unconfirmed: bool
    """Whether it is a very fast daily win, at a pace not yet shown on a fresh deal."""
    progress: int
    """The figure that ranks those who haven't won, from 0 to the size of the deck."""
    reached_ms: int | None
    """When on its own clock their game first had that progress, or null. It is the last thing
    that breaks a tie.
    """
    namesake: int | None
    """Numbers the entrants whose names look alike, in the order that they joined; or null."""
    rating: int | None
    """In a duel, their rating from before it. Otherwise null."""
    provisional: bool | None
    """In a duel, whether that rating was provisional. Otherwise null."""
    rating_change: int | None
    """What a duel added to their rating, once it is rated. Otherwise null."""


@dataclass(kw_only=True)
class ListedRace:
    """A race without its standings."""

    id: str
    """The race's id."""
    kind: str
    """`daily`, `live`, `window`, `duel` or `house`."""
    variant: str
    """The id of the variant that is played."""
    state: str
    """`open`, `countdown`, `running`, `finished` or `cancelled`."""
    rev: int
    """It rises with every change. Of two copies, keep the one with the higher."""
    date: str | None
    """A daily's date, as YYYY-MM-DD; or null."""
    closes_at: int | None
    """When a daily, a window or an open run takes no more entrants; or null."""
    host: Player | None
    """Who hosts it, or null for a daily or a duel."""
    cohosts: tuple[str, ...]
    """The ids of those who have its host's powers too."""
    audience: str
    """`public`, or `link` if only those who have its id can find it."""
    custom: bool
    """Whether its host supplied the deal."""
    undo: bool
    """Whether undo is allowed."""
    boards: str
    """`open` if others may watch its games while it runs, and otherwise `sealed`."""
    commitment: str
    """The hex SHA-256 of a secret salt, a colon and the deal."""
    time_limit_ms: int
    """How long each game may last."""
    countdown_ms: int | None
    """The time from its start to the deal, or null if it has no countdown."""
    starts_at: int | None
    """When it is dealt or opens, or null while that isn't known."""
    entrants: int
    """How many have entered."""
    rematch: str | None
    """The id of its rematch, or null."""
    title: str | None
    """What its host called it, or null."""
    hints: bool
    """Whether hints are allowed."""
    late: bool
    """Whether people may join after the deal."""
    locked: bool
    """Whether its host lets nobody new join."""
    tournament: str | None
    """The id of the tournament that it is a round of, or null."""
    reason: str | None
    """Why it was cancelled or ended early: `host`, `empty`, `lapsed` or `abandoned`; or null."""
    round: int | None
    """Its number in its tournament, from 1; or null."""
    started_by: str | None
    """The id of whoever started it in its host's place, or null."""
    opener: str | None
    """The id of the player who went first in a duel, or null for a live pair and other races."""
    rated: bool | None
    """Whether a duel moved ratings. It is null until that is settled, and for other races."""
    pace: str | None
    """How fast the house bot plays, in a race against it; or null."""

    @property
    def over(self) -> bool:
        return self.state in ("finished", "cancelled")


@dataclass(kw_only=True)
class Race(ListedRace):
    """One deal, with a game for each entrant."""

    standings: list[Standing]
    """Some of its standings, in order. On the socket they are the first."""
    ranked: int
    """How many are on the board that `standings` is from."""
    ranked_bots: int
    """How many are on a daily's separate board of bots."""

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
    """Who is here before the deal. It changes without raising the race's `rev`."""

    away: list[str]
    """The ids of those in the standings who aren't watching the race."""
    missing: list[Player]
    """Those who raced last time, or are in its tournament, and have no seat."""
    host_gone: bool
    """Whether no host or co-host has watched the race for a minute."""
    may_start: bool
    """Whether you may start the race."""


@dataclass(kw_only=True)
class Cause:
    """Why a request would be refused, as its error would say."""

    reason: str
    """A stable word for it."""
    params: dict[str, Param]
    """The values that its words need, by name."""


@dataclass(kw_only=True)
class RaceView:
    """A race as one viewer sees it."""

    race: Race
    """The race, with its first standings."""
    you: Standing | None
    """Your standing, however far down, or null."""
    barred: str | None
    """In words, why you have no standing and can't join; or null."""
    barred_by: Cause | None
    """The same as data, for a client that has words of its own; or null."""
    gathering: Gathering | None
    """Who is here before the deal, or null after it."""
    absent: list[str]
    """While a live race runs, the ids of those shown who are away and have made no move."""
    may_rematch: bool
    """Whether you may ask for its rematch now."""
    may_end: bool
    """Whether you may end it now."""
    confirm_ms: int | None
    """The most that each counted move may take in a win that confirms yours; or null."""


@dataclass(kw_only=True)
class ListedGame:
    """A live game in the lobby."""

    id: str
    """The game's id."""
    variant: str
    """The id of its variant."""
    player: Player
    """Who is playing it."""
    race: str | None
    """The id of its race, or null."""
    home: int
    """The cards that are home."""
    progress: int
    """The figure that would rank it in a race, from 0 to the size of the deck."""
    moves: int
    """The moves made so far."""
    watchers: int
    """How many connections watch it, apart from its player's."""
    present: bool
    """False once its player has left, or has long sat idle."""


@dataclass(kw_only=True)
class Lobby:
    """What is being played now."""

    games: list[ListedGame]
    """Public games in play, the best worth watching first."""
    races: list[ListedRace]
    """Unfinished public races, apart from duels."""
    featured: str | None
    """The id of the game best worth watching, or null."""
    featured_race: str | None
    """The id of the closest race whose boards are open, or null if none is close."""


@dataclass(kw_only=True)
class Playing:
    """What somebody is playing in public now."""

    player: Player
    """The player."""
    game: str | None
    """The id of their public game in play, or null. Its cards may be sealed."""
    race: str | None
    """The id of that game's race, or null."""


@dataclass(kw_only=True)
class Gallery:
    """The spectators' side of a game."""

    game: str
    """The game's id."""
    seq: int
    """The number of the event that this is about."""
    odds: float
    """From 0 to 1, the estimated chance that following hints wins from here."""
    calls: dict[str, int]
    """From each move that spectators expect next to how many do."""
    reactions: dict[str, int]
    """From each reaction to its count so far."""


@dataclass(kw_only=True)
class Device:
    """Somewhere that a player is signed in."""

    id: str
    """The device's id, among its player's."""
    label: str | None
    """What it is called, or null."""
    added_at: int
    """When it first signed in."""
    used_at: int
    """When it was last used. This is up to a day behind."""
    current: bool
    """Whether it is the device that asked."""


@dataclass(kw_only=True)
class Notice:
    """Something that happened to you. It has enough to be worded without asking for more."""

    id: int
    """It rises from one notice to the next, with gaps."""
    at: int
    """When it happened."""
    kind: str
    """`rematch`, `race_finished`, `race_cancelled`, `removed`, `disqualified`,
    `tournament_finished`, `cohost`, `renamed`, `retitled` or `code_issued`.
    """
    race: str | None
    """The id of the race that it is about, or null."""
    tournament: str | None
    """The id of the tournament that it is about, or null."""
    game: str | None
    """The id of your own game in that race, or null."""
    player: str | None
    """The id of whoever asked for the rematch or made you a co-host, of your rival in a duel, or
    your own if you were renamed; or null.
    """
    name: str | None
    """That player's name, or null."""
    title: str | None
    """The title of the tournament, or else of the race; or null."""
    race_kind: str | None
    """The race's kind, or null."""
    variant: str | None
    """The race's variant, or null."""
    round: int | None
    """The race's number in its tournament, or null."""
    result: str | None
    """In a duel that had two players, whether you `won`, `lost` or have `drawn`; or null."""
    rating_change: int | None
    """What the duel added to your rating, or null."""
