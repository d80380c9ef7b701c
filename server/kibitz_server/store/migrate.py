"""Brings a database's schema up to this release's.

Alembic and the migrations are slow to load, so a database that is up to date does without them.
"""

from functools import cache
from pathlib import Path

from sqlalchemy import Connection

from . import fence
from .database import Unusable
from .schema import REVISION

_FOLDER = Path(__file__).with_name("migrations")


@cache
def _revisions() -> list[str]:
    """Latest first."""
    from alembic.script import ScriptDirectory

    return [script.revision for script in ScriptDirectory(_FOLDER).walk_revisions()]


def check_known(revision: str | None, name: str) -> None:
    if revision not in (None, REVISION) and revision not in _revisions():
        raise Unusable(
            f"The {name} is from a newer release of Kibitz (schema {revision!r}). Upgrade Kibitz."
        )


def upgrade(connection: Connection, name: str) -> None:
    """Run in a transaction that keeps other servers out, so that only the first one migrates."""
    revision = fence.stored_revision(connection)
    check_known(revision, name)
    if revision != REVISION:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
        fence.take_down(connection)
        command.upgrade(config, REVISION)
        fence.put_up(connection)
