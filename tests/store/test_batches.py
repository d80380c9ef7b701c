"""Work done a set at a time, and the moves' lane beside it."""

import asyncio
import threading

from kibitz_protocol.errors import Unavailable
from kibitz_server.store import open_database
from kibitz_server.store.batches import Batches
from tests.support.process import until


async def test_a_batch_that_is_too_big_for_the_database_is_not_tried_for_ever():
    async def work(items):
        await asyncio.sleep(0)
        if len(items) > 30:
            raise Unavailable("It doesn't answer.")
        return items

    batches, waiting, rounds = Batches(work, most=1000), list(range(1000)), 0
    while waiting:
        results = await asyncio.gather(*map(batches, waiting), return_exceptions=True)
        waiting = [n for n, result in zip(waiting, results, strict=True) if result != n]
        assert (rounds := rounds + 1) < 25


async def test_an_outage_answers_everyone_who_waits_at_once():
    runs = []

    async def work(items):
        runs.append(items)
        raise Unavailable("It doesn't answer.")

    results = await asyncio.gather(*map(Batches(work, most=2), range(9)), return_exceptions=True)
    assert (set(map(type, results)), runs) == ({Unavailable}, [[0, 1]])


async def test_on_sqlite_a_move_waits_for_one_step_at_most(sqlite_url):
    database, go_on = await open_database(sqlite_url), threading.Event()

    def step(connection):
        go_on.wait()
        return connection.exec_driver_sql("SELECT count(*) FROM events").scalar()

    steps = asyncio.gather(*(database.write(step) for _ in range(20)))
    await asyncio.sleep(0)
    move = database.append([("g", 1, b"")], None)
    await until(lambda: database._actions.running and not database._actions._queue)
    go_on.set()
    _, moves_seen = await asyncio.gather(move, steps)
    await database.close()
    assert moves_seen == [0] + [1] * 19
