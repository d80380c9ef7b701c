"""Numbers that only rise, by name."""

from sqlalchemy import Connection, select, text

from .schema import counters

_UPSERT = """INSERT INTO counters (name, value) VALUES (:name, :value)
    ON CONFLICT (name) DO UPDATE SET value = """
_ADD, _SET = text(f"{_UPSERT} counters.value + excluded.value"), text(f"{_UPSERT} excluded.value")


def read(connection: Connection, name: str) -> int:
    return connection.scalar(select(counters.c.value).where(counters.c.name == name)) or 0


def write(connection: Connection, name: str, value: int) -> None:
    connection.execute(_SET, {"name": name, "value": value})


def take_ids(connection: Connection, name: str, count: int) -> range:
    """The next ids. Call this late in its transaction, since every other taker waits for its end.

    That makes ids visible in order, so a reader who knows the counter has missed none below it.
    """
    connection.execute(_ADD, {"name": name, "value": count})
    last = read(connection, name)
    return range(last - count + 1, last + 1)
