"""Brings a database's schema up to this release's.

Alembic and the migrations are slow to load, so a database that is up to date does without them.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from sqlalchemy import Connection

from . import fence
from .database import Unusable
from .schema import REVISION, metadata

_FOLDER = Path(__file__).with_name("migrations")
_LAST_STAGE = "Saving the changes"


@cache
def _doings() -> dict[str, str]:
    """What each migration does, by its revision, the latest first."""
    from alembic.script import ScriptDirectory

    return {
        one.revision: getattr(one.module, "doing", f"Moving to schema {one.revision}")
        for one in ScriptDirectory(_FOLDER).walk_revisions()
    }


def _revisions() -> list[str]:
    return list(_doings())


def check_known(revision: str | None, name: str) -> None:
    if revision not in (None, REVISION) and revision not in _revisions():
        raise Unusable(
            f"The {name} is from a newer release of Kibitz (schema {revision!r}). Upgrade Kibitz."
        )


def stages_after(revision: str) -> list[str]:
    """What `upgrade` will do to a database of that schema, in words for its operator."""
    return [*reversed([*_doings().values()][: _revisions().index(revision)]), _LAST_STAGE]


def upgrade(
    connection: Connection, name: str, begin: Callable[[str], None] = lambda _: None
) -> None:
    """Run in a transaction that keeps other servers out, so that only the first one migrates.

    `begin` is told of each stage, unless the database is new.
    """
    revision = fence.stored_revision(connection)
    check_known(revision, name)
    if revision != REVISION:
        from alembic import command
        from alembic.config import Config

        stages = iter(stages_after(revision) if revision else ())

        def next_stage(**_: object) -> None:
            if doing := next(stages, None):
                begin(doing)

        config = Config(attributes={"connection": connection, "after_each": next_stage})
        config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
        fence.take_down(connection)
        next_stage()
        command.upgrade(config, REVISION)
        fence.put_up(connection)
        if revision and connection.dialect.name == "postgresql":
            # The planner would know nothing of the new columns until autovacuum came round.
            connection.exec_driver_sql(f"ANALYZE {', '.join(metadata.tables)}")
