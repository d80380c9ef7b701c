"""The tables. A change here needs a migration; a test compares the two."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    desc,
    false,
    text,
    true,
)

REVISION = "0020"
"""The latest migration, which leaves the tables as they are here."""
metadata = MetaData()

UNFINISHED = "state IN ('open', 'countdown', 'running')"
WITHOUT_RANKS = "state = 'finished' AND NOT ranks_stored"
LISTED = "audience = 'public' AND kind <> 'duel' AND state NOT IN ('finished', 'cancelled')"
"""SQLite uses a partial index only if a query repeats its condition."""
PUBLIC = "audience = 'public'"
OPEN_TO_ALL = "audience = 'public' AND state = 'open' AND NOT locked"
CLEAN_WIN = "pace IS NOT NULL AND hints = 0"
COUNTED = "outcome IS NOT NULL AND NOT custom AND moves > 0"
"""That a game is in its player's statistics, unless it is disqualified."""
UNAIDED_WIN = "outcome = 'won' AND NOT custom AND moves > 0 AND hints = 0 AND NOT hasty"
RACING = "outcome IS NULL AND race IS NOT NULL"
DAILY_WON = "settled AND daily IS NOT NULL AND outcome = 'won' AND status = 'in'"
DISQUALIFIED = "status = 'disqualified'"
UNSCORED = "date IS NOT NULL AND ranks_stored AND NOT scored"
BEING_DELETED = "deleted AND own_name IS NOT NULL"
COHOST = "replace(cohosts, {}.player, '') <> cohosts"
"""That the `player` of the table which is named is among a contest's co-hosts."""
OLD_PACK = {"sqlite": "pack < x'02'", "postgresql": "pack < decode('02', 'hex')"}
"""That a pack's first byte, which is its format, is below 2, in each database's words."""


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _added(name: str, kind: Any, default: Any) -> Column[Any]:
    """With a default in the database, which filled the rows from before the column."""
    return Column(name, kind, nullable=False, server_default=default)


def _index(name: str, *columns: Any, where: str, unique: bool = False) -> Index:
    clause = text(where)
    return Index(name, *columns, unique=unique, sqlite_where=clause, postgresql_where=clause)


def _secret() -> list[Column[Any]]:
    return [_required("deal", String), _required("salt", String), Column("solution", String)]


def _hosting() -> list[Column[Any]]:
    return [
        # Their ids, with spaces between.
        _added("cohosts", String, text("''")),
        # Who gave the title. While they are banned it is kept in `own_title`, and not shown.
        Column("titled_by", String),
        Column("own_title", String),
    ]


def _result() -> list[Column[Any]]:
    return [
        _required("home", Integer),
        _required("moves", Integer),
        Column("outcome", String),
        Column("elapsed_ms", BigInteger),
        _added("hints", Integer, text("0")),
        # It was won at a pace that no person keeps.
        _added("hasty", Boolean, false()),
        # For a person's win that isn't hasty, the milliseconds for each counted move.
        Column("pace", Double),
    ]


players = Table(
    "players",
    metadata,
    Column("id", String, primary_key=True),
    _required("name", String),
    _required("bot", Boolean),
    _required("banned", Boolean),
    _required("created_at", BigInteger),
    # Running servers look here for a new name, a device signed out or a ban.
    Column("changed_at", BigInteger),
    # The choices that the player has made, as a JSON object.
    Column("preferences", String),
    # The name as a search compares it. It is bytes, which both databases put in the same order.
    Column("folded_name", LargeBinary),
    # While they are banned, `name` is a stand-in, and theirs is kept here.
    Column("own_name", String),
    _added("moderator", Boolean, false()),
    # A deleted player keeps a row, with a stand-in name, for the sake of others' races. It has an
    # `own_name` only until everything else of theirs is gone.
    _added("deleted", Boolean, false()),
    # Some of their entries may still have the `look` of an earlier name.
    _added("looks_stale", Boolean, false()),
    _index("players_with_stale_looks", "id", where="looks_stale"),
    _index("players_being_deleted", "id", where=BEING_DELETED),
    _index("players_changed", "changed_at", where="changed_at IS NOT NULL"),
    Index("players_by_name", "folded_name", "id"),
)

follows = Table(
    "follows",
    metadata,
    Column("follower", String, primary_key=True),
    Column("player", String, primary_key=True),
    _required("at", BigInteger),
    Index("follows_by_player", "player"),
)

devices = Table(
    "devices",
    metadata,
    Column("player", String, primary_key=True),
    Column("id", String, primary_key=True),
    Column("label", String),
    _required("added_at", BigInteger),
    _required("used_at", BigInteger),
)

# Every way to sign in, by its hash. A `token` or a `cookie` belongs to a device. A pairing `code`
# or a recovery `key` has no `device` of its own, and makes a new one. `at` is when it was made.
credentials = Table(
    "credentials",
    metadata,
    Column("hash", String, primary_key=True),
    _required("kind", String),
    _required("player", String),
    _required("device", String),
    _required("at", BigInteger),
    # A recovery key's secret, which never leaves the server. See `Devices._redeem_key`.
    Column("salt", String),
    Index("credentials_by_player", "player"),
)

# A game's terms and secret. Its result is copied from the log when it ends.
games = Table(
    "games",
    metadata,
    Column("id", String, primary_key=True),
    _required("player", String),
    Column("key", String),
    _required("variant", String),
    Column("race", String),
    _required("audience", String),
    _required("custom", Boolean),
    _required("undo", Boolean),
    _required("sealed", Boolean),
    _required("started_at", BigInteger),
    Column("deadline", BigInteger),
    # The server dealt it to its player alone, or in a duel, so they can't have seen it before.
    _added("fresh", Boolean, false()),
    *_secret(),
    *_result(),
    # Once it is packed, `pack` holds its solution, and its events as far as number `packed`.
    Column("packed", Integer),
    Column("pack", LargeBinary),
    Index("games_by_player", "player", "started_at"),
    _index("games_public", "player", "started_at", where=PUBLIC),
    _index("games_by_key", "player", "key", where="key IS NOT NULL", unique=True),
    _index("games_unfinished", "player", "started_at", where="outcome IS NULL"),
    _index("games_racing", "player", "variant", where=RACING),
    _index("games_fastest", "player", "variant", "audience", "elapsed_ms", where=UNAIDED_WIN),
    _index("games_shortest", "player", "variant", "audience", "moves", where=UNAIDED_WIN),
    _index("games_due", "deadline", where="outcome IS NULL AND deadline IS NOT NULL"),
    _index("games_by_pace", "player", "variant", "pace", where=f"{CLEAN_WIN} AND fresh"),
    _index("games_won", "variant", "started_at", where=f"{CLEAN_WIN} AND NOT custom"),
    Index(
        "games_with_old_packs",
        "id",
        sqlite_where=text(OLD_PACK["sqlite"]),
        postgresql_where=text(OLD_PACK["postgresql"]),
    ),
)

# How many of a player's games are `COUNTED`. Triggers on `games` keep it as each one ends or is
# deleted. Adding a game changes nothing here, so a database can be copied a table at a time.
totals = Table(
    "totals",
    metadata,
    Column("player", String, primary_key=True),
    Column("variant", String, primary_key=True),
    Column("audience", String, primary_key=True),
    _required("played", Integer),
    _required("won", Integer),
    sqlite_with_rowid=False,
)

# The log. Its key is the only lock on a game; `body` is the event as it is sent, less any name.
# A trigger refuses a number that has been packed, as if it were still here.
events = Table(
    "events",
    metadata,
    Column("game", String, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    _required("body", LargeBinary),
)

# Reviews. One is replaced only by a search of a greater `depth`, where 0 is the quick one.
reviews = Table(
    "reviews",
    metadata,
    Column("game", String, primary_key=True),
    _required("body", LargeBinary),
    _added("depth", Integer, text("0")),
)

races = Table(
    "races",
    metadata,
    Column("id", String, primary_key=True),
    _required("kind", String),
    _required("variant", String),
    _required("state", String),
    _required("rev", BigInteger),
    Column("date", String),
    Column("host", String),
    Column("key", String),
    _required("audience", String),
    _required("custom", Boolean),
    _required("undo", Boolean),
    _required("boards", String),
    _required("time_limit_ms", BigInteger),
    Column("countdown_ms", BigInteger),
    _required("created_at", BigInteger),
    Column("starts_at", BigInteger),
    Column("closes_at", BigInteger),
    # When the clock next changes its state.
    Column("due_at", BigInteger),
    _required("entrants", Integer),
    # Games dealt and not yet ended.
    _required("playing", Integer),
    Column("rematch", String),
    # Its host, or their address, had a fair share of the lobby already.
    _added("surplus", Boolean, false()),
    Column("title", String),
    _added("hints", Boolean, true()),
    _added("late", Boolean, false()),
    _added("locked", Boolean, false()),
    Column("reason", String),
    _added("ranks_stored", Boolean, false()),
    # A daily's points are in the tables of its week and its month.
    _added("scored", Boolean, false()),
    # For a rematch: the race that it follows, and the host of the first in their series.
    Column("prequel", String),
    Column("first_host", String),
    Column("tournament", String),
    Column("round", Integer),
    # The entrant who started it in its host's absence, and whoever ended it early.
    Column("started_by", String),
    Column("ended_by", String),
    # For a duel that began as an open run: who went first, and their rating at the time. `pool`
    # names the seekers to whom it is offered, and is null once it is offered no more.
    Column("opener", String),
    Column("opener_rating", Integer),
    Column("pool", String),
    Column("rated", Boolean),
    # How fast the house bot plays, in a race against it.
    Column("pace", String),
    *_hosting(),
    *_secret(),
    _index("races_by_author", "titled_by", "state", "created_at", where="titled_by IS NOT NULL"),
    _index("races_by_day", "variant", "date", where="date IS NOT NULL", unique=True),
    _index("races_by_date", "date", where="kind = 'daily'"),
    _index("races_by_key", "host", "key", where="key IS NOT NULL", unique=True),
    _index("races_due", "due_at", where="due_at IS NOT NULL"),
    _index("races_without_ranks", "created_at", where=WITHOUT_RANKS),
    _index("races_unscored", "date", where=UNSCORED),
    Index("races_by_host", "host", "state", "created_at"),
    _index("races_listed", "kind", "surplus", desc("created_at"), where=LISTED),
    _index("races_by_tournament", "tournament", "round", where="tournament IS NOT NULL"),
    _index("runs_by_rating", "pool", "opener_rating", "created_at", where="pool IS NOT NULL"),
    _index("runs_by_opener", "opener", "created_at", where="pool IS NOT NULL"),
)

# A row's `rev` is the race's when the row last changed, so a server reads only what is new to it.
# For the same reason, leaving sets `status` and deletes nothing.
entries = Table(
    "entries",
    metadata,
    Column("race", String, primary_key=True),
    Column("player", String, primary_key=True),
    _required("status", String),
    _required("joined", BigInteger),
    _required("rev", BigInteger),
    Column("game", String),
    _required("undos", Integer),
    *_result(),
    # Progress beyond the cards home, and when on its own clock the game first got as far.
    _added("partial", Integer, text("0")),
    Column("reached_ms", BigInteger),
    Column("mark", String),
    Column("started_at", BigInteger),
    _added("unconfirmed", Boolean, false()),
    # These three are for a duel.
    Column("rating", Integer),
    Column("provisional", Boolean),
    Column("rating_change", Integer),
    # These three are stored soon after the race finishes. `board` is 1 for a bot that is ranked
    # apart, and `look` is what the player's name looks like, by which namesakes are numbered.
    Column("rank", Integer),
    Column("board", Integer),
    Column("look", String),
    # These say of the race what it takes to find a few among a player's thousands: when it was
    # made, that it has a host and is no round, and a daily's date and variant.
    Column("created_at", BigInteger),
    _added("hosted", Boolean, false()),
    Column("daily", String),
    # It is set soon after the race finishes, or as it is cancelled.
    _added("settled", Boolean, false()),
    _index("entries_ranked", "race", "board", "status", "rank", "joined", where="rank IS NOT NULL"),
    _index("entries_alike", "race", "look", "joined", where="look IS NOT NULL"),
    Index("entries_by_rev", "race", "rev"),
    Index("entries_by_player", "player", "created_at"),
    _index("entries_hosted", "player", "created_at", where="hosted AND settled"),
    _index("entries_unsettled", "player", where="NOT settled"),
    _index("entries_days_won", "player", "daily", where=DAILY_WON),
    _index("entries_disqualified", "player", where=DISQUALIFIED),
)

# What race games' actions have yet to add to `entries`. An action only inserts here, so its commit
# waits for no race's lock; whoever next holds that lock moves the rows over.
progress = Table(
    "progress",
    metadata,
    Column("race", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    _required("player", String),
    _required("undos", Integer),
    *_result(),
    _added("partial", Integer, text("0")),
    Column("reached_ms", BigInteger),
    sqlite_with_rowid=False,
)

# Whoever changes a round locks its tournament's row first.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String, primary_key=True),
    _required("title", String),
    _required("host", String),
    Column("key", String),
    _required("audience", String),
    _required("state", String),
    _required("locked", Boolean),
    _required("rev", BigInteger),
    _required("members", Integer),
    _required("rounds", Integer),
    _required("created_at", BigInteger),
    # When it will have been idle for long enough to finish.
    Column("due_at", BigInteger),
    *_hosting(),
    _index("tournaments_by_author", "titled_by", where="titled_by IS NOT NULL"),
    _index("tournaments_listed", desc("members"), desc("created_at"), where=OPEN_TO_ALL),
    Index("tournaments_by_host", "host", "state"),
    _index("tournaments_by_key", "host", "key", where="key IS NOT NULL", unique=True),
    _index("tournaments_due", "due_at", where="due_at IS NOT NULL"),
)

# As `entries` is to a race. `scores` is a JSON list of each round's points, and `points` its sum,
# so that a table is read without its rounds' entries.
members = Table(
    "members",
    metadata,
    Column("tournament", String, primary_key=True),
    Column("player", String, primary_key=True),
    _required("status", String),
    _required("joined", BigInteger),
    _required("rev", BigInteger),
    _required("points", Integer),
    _required("scores", String),
    Index("members_by_rev", "tournament", "rev"),
    Index("members_by_player", "player"),
)

# Until when each server reports that a player is at a race or a tournament, whose id is in `race`.
# Only shared databases use it.
presence = Table(
    "presence",
    metadata,
    Column("race", String, primary_key=True),
    Column("player", String, primary_key=True),
    Column("server", String, primary_key=True),
    _required("until", BigInteger),
)

# Everybody who has ever sought a duel. `duel` is their latest, or empty. The other columns are
# their seek, and are null when they have none. Whoever seats a player in a duel locks this row.
seekers = Table(
    "seekers",
    metadata,
    Column("player", String, primary_key=True),
    _required("duel", String),
    Column("variant", String),
    Column("since", BigInteger),
    Column("due_at", BigInteger),
    # When the seeker's server last said that they are still connected.
    Column("seen_at", BigInteger),
    _index("seeks", "seen_at", where="seen_at IS NOT NULL"),
)

# `rating` is `mean`, rounded. `opponents` has the ids of the first few, with spaces between.
ratings = Table(
    "ratings",
    metadata,
    Column("player", String, primary_key=True),
    Column("variant", String, primary_key=True),
    _required("bot", Boolean),
    _required("mean", Double),
    _required("deviation", Double),
    _required("duels", Integer),
    _required("opponents", String),
    _required("provisional", Boolean),
    _required("rating", Integer),
    _index("ratings_listed", "variant", "bot", desc("rating"), "player", where="NOT provisional"),
)

# What each rated duel did to each of its players' ratings, so that it can be taken back.
rating_changes = Table(
    "rating_changes",
    metadata,
    Column("race", String, primary_key=True),
    Column("player", String, primary_key=True),
    _required("variant", String),
    _required("rival", String),
    _required("at", BigInteger),
    # The player's count of rated duels afterwards, which orders those of one instant.
    _required("number", Integer),
    _required("mean", Double),
    _required("precision", Double),
    Index("rating_changes_by_player", "player", "variant", "at", "number"),
)

# A player's line in the table of a week or a month of dailies. `days` is a JSON list of each day's
# points, and `points` the sum of the best of them.
period_scores = Table(
    "period_scores",
    metadata,
    Column("period", String, primary_key=True),
    Column("player", String, primary_key=True),
    _required("bot", Boolean),
    _required("points", Integer),
    _required("days", String),
    Index("period_scores_by_player", "player"),
    _index("period_scores_listed", "period", "bot", desc("points"), "player", where="points > 0"),
)

# Unread notices. Everybody who is told of one event has the same `id` for it.
notices = Table(
    "notices",
    metadata,
    Column("recipient", String, primary_key=True),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _required("at", BigInteger),
    _required("kind", String),
    Column("race", String),
    Column("tournament", String),
    Column("player", String),
    Column("result", String),
    Index("notices_by_id", "id"),
)

# The latest public races to finish, in the order of their commits.
results = Table(
    "results",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _required("race", String),
)

# `about` tells one matter from another: it is the id of a game or a contest, or the digest of a
# name, which its reporter may export. `closed_by` is the action that dealt with the report.
reports = Table(
    "reports",
    metadata,
    Column("player", String, primary_key=True),
    Column("reason", String, primary_key=True),
    Column("about", String, primary_key=True),
    Column("reporter", String, primary_key=True),
    _required("at", BigInteger),
    Column("words", String),
    Column("game", String),
    Column("race", String),
    Column("tournament", String),
    Column("closed_by", BigInteger),
    _index("reports_open", "player", "reason", where="closed_by IS NULL"),
    Index("reports_by_reporter", "reporter"),
)

# The log of what moderators and the operator have done. `contests` has the ids of the races and
# tournaments that an action changed, with spaces between, so that it can be taken back.
actions = Table(
    "actions",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _required("at", BigInteger),
    Column("moderator", String),
    _required("kind", String),
    _required("undo", Boolean),
    _required("undone", Boolean),
    _required("player", String),
    Column("game", String),
    Column("race", String),
    Column("tournament", String),
    Column("old_words", String),
    Column("new_words", String),
    Column("reason", String),
    _required("contests", String),
    Index("actions_by_player", "player", "id"),
)

# Numbers that only rise, by name.
counters = Table(
    "counters",
    metadata,
    Column("name", String, primary_key=True),
    _required("value", BigInteger),
)
