"""A player's totals, and indexes that find a few of their games or races among thousands."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"
doing = "Counting and indexing each player's games and races"

_COUNTED = "{0}.outcome IS NOT NULL AND NOT {0}.custom AND {0}.moves > 0"
_WON = "CASE WHEN {0}.outcome = 'won' THEN 1 ELSE 0 END"
_COUNT = f"""INSERT INTO totals
    SELECT player, variant, audience, count(*), sum({_WON.format("games")}) FROM games
    WHERE {_COUNTED.format("games")} GROUP BY player, variant, audience"""
# A game can end twice, if its race gave it a result when it couldn't be read.
_TAKE_OFF = f"""UPDATE totals SET played = played - 1, won = won - {_WON.format("OLD")}
    WHERE player = OLD.player AND variant = OLD.variant AND audience = OLD.audience"""
_ADD = f"""INSERT INTO totals
    VALUES (NEW.player, NEW.variant, NEW.audience, 1, {_WON.format("NEW")})
    ON CONFLICT (player, variant, audience)
    DO UPDATE SET played = totals.played + 1, won = totals.won + excluded.won"""
_TRIGGERS = (
    ("totals_add", "UPDATE OF outcome", "NEW", _ADD),
    ("totals_replace", "UPDATE OF outcome", "OLD", _TAKE_OFF),
    ("totals_remove", "DELETE", "OLD", _TAKE_OFF),
)
_FROM_RACES = """UPDATE entries SET created_at = races.created_at,
        hosted = host IS NOT NULL AND tournament IS NULL, daily = date || ' ' || variant,
        settled = ranks_stored OR state = 'cancelled'
    FROM races WHERE races.id = race"""
_UNAIDED_WIN = "outcome = 'won' AND NOT custom AND moves > 0 AND hints = 0 AND NOT hasty"
_DAILY_WON = "settled AND daily IS NOT NULL AND outcome = 'won' AND status = 'in'"


def _flag(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _index(name: str, table: str, *columns: str, where: str) -> None:
    clause = sa.text(where)
    op.create_index(name, table, columns, sqlite_where=clause, postgresql_where=clause)


def upgrade() -> None:
    _totals()
    op.add_column("players", _flag("looks_stale"))
    _index("players_with_stale_looks", "players", "id", where="looks_stale")

    op.drop_index("games_public")
    _index("games_public", "games", "player", "started_at", where="audience = 'public'")
    racing = "outcome IS NULL AND race IS NOT NULL"
    _index("games_racing", "games", "player", "variant", where=racing)
    for name, column in ("games_fastest", "elapsed_ms"), ("games_shortest", "moves"):
        _index(name, "games", "player", "variant", "audience", column, where=_UNAIDED_WIN)

    op.drop_index("races_by_host")
    op.drop_index("races_by_author")
    op.create_index("races_by_host", "races", ["host", "state", "created_at"])
    titled = "titled_by IS NOT NULL"
    _index("races_by_author", "races", "titled_by", "state", "created_at", where=titled)
    _index("races_by_date", "races", "date", where="kind = 'daily'")

    op.drop_index("entries_by_player")
    op.add_column("entries", sa.Column("created_at", sa.BigInteger()))
    op.add_column("entries", _flag("hosted"))
    op.add_column("entries", sa.Column("daily", sa.String()))
    op.add_column("entries", _flag("settled"))
    op.execute(_FROM_RACES)
    op.create_index("entries_by_player", "entries", ["player", "created_at"])
    _index("entries_hosted", "entries", "player", "created_at", where="hosted AND settled")
    _index("entries_unsettled", "entries", "player", where="NOT settled")
    _index("entries_days_won", "entries", "player", "daily", where=_DAILY_WON)
    _index("entries_disqualified", "entries", "player", where="status = 'disqualified'")


def _totals() -> None:
    op.create_table(
        "totals",
        *(
            sa.Column(one, sa.String(), primary_key=True)
            for one in ("player", "variant", "audience")
        ),
        *(sa.Column(one, sa.Integer(), nullable=False) for one in ("played", "won")),
        sqlite_with_rowid=False,
    )
    op.execute(_COUNT)
    for name, event, row, change in _TRIGGERS:
        trigger = f"""CREATE TRIGGER {name} AFTER {event} ON games
            FOR EACH ROW WHEN ({_COUNTED.format(row)})"""
        if op.get_bind().dialect.name == "sqlite":
            op.execute(f"{trigger} BEGIN {change}; END")
        else:
            op.execute(f"""CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql
                AS $$ BEGIN {change}; RETURN NULL; END $$""")
            op.execute(f"{trigger} EXECUTE FUNCTION {name}()")
