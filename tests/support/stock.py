"""Proven deals for a `ServerProcess`, which proves none itself."""

from sqlalchemy import create_engine

from kibitz_server.store import reserve

from .cases import WINS


def stock(server, each=8):
    """Make the server's dailies and other proven deals those of `WINS`."""
    engine = create_engine(server.env["DATABASE_URL"])
    with engine.begin() as connection:
        for case in [*WINS.values()] * each:
            reserve.add(connection, case["variant"], case["deal"], " ".join(case["moves"]))
    engine.dispose()
