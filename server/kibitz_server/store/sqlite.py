"""SQLite: one thread writes, two read."""

import asyncio
import os
import sqlite3
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, QueuePool, create_engine
from sqlalchemy.exc import DatabaseError

from . import fence, progress
from .database import Conflict, Database, Outage, Unusable, first_line
from .rows import Action, EventRow
from .schema import REVISION

T = TypeVar("T")
ROWS_PER_INSERT = 1000
CACHED_STATEMENTS = 32
"""This is low, since each size of set is another statement, which keeps its last values alive."""
CHECK_WHOLE_UP_TO = 32 * 2**20
"""A bigger file has only its schema checked at start, so that starting stays quick."""
STEPS_BETWEEN_FLUSHES = 10_000
"""A copy goes to disk a few megabytes at a time, since a move's commit waits behind each flush."""
# A statement inside a transaction keeps a copy of each page that it changes, which would otherwise
# go to a temporary file. `secure_delete` wipes what is deleted, such as a player's name.
_PRAGMAS = """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON"""
_OUR_SCHEMA = f"{fence.STORED_REVISION} = '{REVISION}'"
_FENCED_ROW = f"(CASE WHEN {_OUR_SCHEMA} THEN ? END,?,?)"
"""Under another schema this row has no game, and so its statement is refused. A WHERE clause would
be plainer, but SQLite would then pass even a single row through a temporary table."""
_SCHEMA_MOVED = "its schema is no longer this release's"
_OUTAGES = (sqlite3.DatabaseError, sqlite3.OperationalError)


class Sqlite(Database):
    shared = False

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path.expanduser().resolve()
        self.name = f"SQLite file {self.path}"
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, hide_parameters=True
        )
        self._writer = ThreadPoolExecutor(1, "sqlite-write")
        self._readers = ThreadPoolExecutor(2, "sqlite-read")
        self._write_link: Connection | None = None
        self._one_step = asyncio.Lock()
        """Transactions queue here, not at the thread, so a move waits for at most one."""
        self._claim: sqlite3.Connection | None = None

    def inspect(self, *, thoroughly: bool = False) -> str | None:
        """The file's schema revision, or None if it is new. It changes nothing in the file."""
        if sqlite3.sqlite_version_info < (3, 34):
            raise Unusable(f"Kibitz needs SQLite 3.34 or later, not {sqlite3.sqlite_version}.")
        if not self.path.parent.is_dir():
            raise Unusable(f"The folder for the database, {self.path.parent}, doesn't exist.")
        if not self.path.exists():
            return None
        try:
            with closing(sqlite3.connect(self.path)) as file:
                tables = {name for (name,) in file.execute("SELECT tbl_name FROM sqlite_master")}
                if thoroughly or self.path.stat().st_size <= CHECK_WHOLE_UP_TO:
                    (verdict,) = file.execute("PRAGMA quick_check(1)").fetchone()
                    if verdict != "ok":
                        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
                if not tables:
                    return None
                if "alembic_version" not in tables:
                    raise Unusable(f"{self.path} is another program's database.")
                found = file.execute("SELECT version_num FROM alembic_version").fetchone()
                return str(found[0]) if found else None
        except sqlite3.OperationalError as error:
            raise Unusable(f"Can't open {self.path}: {error}.") from None
        except sqlite3.DatabaseError as error:
            raise Unusable(f"{self.path} is corrupt, or isn't a database: {error}.") from None

    def claim(self, advice: str) -> None:
        """Keep servers off the file, by a lock that ends with this process.

        Raises Unusable, with the advice, if one is using it.
        """
        try:
            self._claim = sqlite3.connect(f"{self.path}-lock", timeout=1, isolation_level=None)
            self._claim.execute("PRAGMA journal_mode = OFF")
            self._claim.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise Unusable(f"Can't write beside {self.path}: {error}.") from None
            raise Unusable(f"A Kibitz server is using {self.path}. {advice}") from None

    def beside(self, ending: str) -> Path:
        return self.path.with_name(f"{self.path.name}.{ending}")

    def copy_to(self, file: Path, *, replace: bool = True) -> None:
        """Write the database, as of one instant, to `file`. Raises Unusable.

        The copy takes that name only once it is whole, so a crash leaves none that passes for one.
        """
        try:
            with tempfile.TemporaryDirectory(dir=file.parent, prefix=".kibitz-copy-") as folder:
                draft = Path(folder, "draft").resolve()
                draft.touch(0o600)  # It will hold face-down cards.
                with draft.open("rb+") as written, closing(sqlite3.connect(self.path)) as live:
                    flush = partial(os.fsync, written.fileno())
                    live.set_progress_handler(flush, STEPS_BETWEEN_FLUSHES)
                    # One read transaction. The backup API would start again at every move.
                    live.execute("VACUUM INTO ?", (str(draft),))
                    flush()
                if not replace:  # The name may have been taken while the copy was made.
                    file.touch(0o600, exist_ok=False)
                draft.replace(file)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise Unusable(f"Can't copy {self.path} to {file}: {cause.lower()}.") from None

    def _connect(self) -> sqlite3.Connection:
        if not self.path.exists():
            self.path.touch(0o600)  # It will hold face-down cards.
        file = sqlite3.connect(
            self.path,
            timeout=5,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=CACHED_STATEMENTS,
        )
        file.executescript(_PRAGMAS)
        return file

    async def _read(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self._engine.connect() as connection:
                return work(connection)

        return await _on(self._readers, run)

    async def _transact(self, work: Callable[[Connection], T]) -> T:
        def checked(connection: Connection) -> T:
            if not connection.exec_driver_sql(f"SELECT {_OUR_SCHEMA}").scalar():
                raise Outage(_SCHEMA_MOVED)
            return work(connection)

        return await self.maintain(checked)

    async def maintain(self, work: Callable[[Connection], T]) -> T:
        async with self._one_step:
            return await _on(self._writer, lambda: self._committed(work))

    async def _append(self, actions: list[Action]) -> set[tuple[str, int]]:
        rows = [row for action in actions for row in action.events]
        changes = [action.progress for action in actions if action.progress]

        def work(connection: Connection) -> None:
            _insert_events(connection, rows)
            progress.record(connection, changes)

        if changes or len(rows) > ROWS_PER_INSERT:
            await _on(self._writer, lambda: self._committed(work))
        else:  # One statement is its own transaction, and each more is a wait for the GIL.
            await _on(self._writer, lambda: work(self._writing()))
        return {action.key for action in actions}

    def _committed(self, work: Callable[[Connection], T]) -> T:
        connection = self._writing()
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            result = work(connection)
            connection.commit()
            return result
        except BaseException:
            connection.rollback()
            # SQLAlchemy doesn't roll back a transaction whose COMMIT failed.
            connection.connection.rollback()
            raise

    def _writing(self) -> Connection:
        self._write_link = self._write_link or self._engine.connect()
        return self._write_link

    async def _disconnect(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()
        if self._write_link:
            self._write_link.close()
        self._engine.dispose()
        if self._claim:
            self._claim.close()


def _insert_events(connection: Connection, rows: list[EventRow]) -> None:
    """As `sets.inserting` would, but by the driver alone, since every move comes this way."""
    file: Any = connection.connection.driver_connection
    for start in range(0, len(rows), ROWS_PER_INSERT):
        some = rows[start : start + ROWS_PER_INSERT]
        values = _FENCED_ROW + ",(?,?,?)" * (len(some) - 1)
        try:
            file.execute(
                f"INSERT INTO events (game, seq, body) VALUES {values}",
                tuple(chain.from_iterable(some)),
            )
        except sqlite3.IntegrityError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_CONSTRAINT_NOTNULL:
                raise Outage(_SCHEMA_MOVED) from None
            raise Conflict from None


async def _on(threads: ThreadPoolExecutor, run: Callable[[], T]) -> T:
    try:
        return await asyncio.get_running_loop().run_in_executor(threads, run)
    except (DatabaseError, sqlite3.DatabaseError, OSError) as error:
        # A plain DatabaseError is damage to the file; its other subclasses are the caller's doing.
        cause = getattr(error, "orig", error)
        if not isinstance(cause, OSError) and type(cause) not in _OUTAGES:
            raise
        raise Outage(first_line(error)) from None
