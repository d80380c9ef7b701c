"""Brings a database's schema up to this release's."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from .database import Unusable

_FOLDER = Path(__file__).with_name("migrations")


@cache
def _revisions() -> list[str]:
    """Latest first."""
    return [script.revision for script in ScriptDirectory(_FOLDER).walk_revisions()]


def check_known(revision: str | None, name: str) -> None:
    if revision is not None and revision not in _revisions():
        raise Unusable(
            f"The {name} is from a newer release of Kibitz (schema {revision!r}). Upgrade Kibitz."
        )


def upgrade(connection: Connection, name: str) -> None:
    """Run in a transaction that keeps other servers out, so that only the first one migrates."""
    revision = MigrationContext.configure(connection).get_current_revision()
    check_known(revision, name)
    if revision != _revisions()[0]:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
        command.upgrade(config, "head")
