"""Counts of what a server in this process asks of its database."""

import contextlib

from sqlalchemy import Engine, event


@contextlib.contextmanager
def statements():
    """Gives a list, which fills with each statement that is sent."""
    sent = []

    def note(connection, cursor, statement, parameters, context, many):
        sent.extend([statement] * (len(parameters) if many else 1))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield sent
    finally:
        event.remove(Engine, "before_cursor_execute", note)
