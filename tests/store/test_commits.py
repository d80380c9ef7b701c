"""Group commit, on each kind of database."""

import asyncio
from functools import partial

import pytest
from prometheus_client import REGISTRY
from sqlalchemy import insert, select

from kibitz_protocol import Player
from kibitz_server.store import Conflict, open_database, players
from kibitz_server.store.devices import NewDevice
from kibitz_server.store.schema import reviews
from tests.support.club import stored_events


def event(game, seq, body=b"{}"):
    return [(game, seq, body)]


def commits():
    return REGISTRY.get_sample_value("kibitz_commit_seconds_count")


def sign_up(database, name, token_hash):
    player = Player(id=name, name=name, bot=False)
    device = NewDevice(name, "only", None, token_hash, 2**42)
    return database.write(partial(players.add, new=[(player, device)]))


def outcomes(*writes):
    return asyncio.gather(*writes, return_exceptions=True)


async def test_writes_that_arrive_together_share_one_commit(database):
    before = commits()
    await asyncio.gather(*(database.append(event(f"g{n}", 1, b"%d" % n), None) for n in range(300)))
    assert commits() == before + 1
    assert await stored_events(database, "g299") == [b"299"]


@pytest.mark.parametrize("taken", [{0}, {7}, {1, 2, 15}, set(range(16))])
async def test_a_conflict_fails_only_its_own_write(database, taken):
    for n in taken:
        await database.append(event(f"g{n}", 1, b"first"), None)
    before = commits()
    *results, other = await outcomes(
        *(database.append(event(f"g{n}", 1, b"second"), None) for n in range(16)),
        sign_up(database, "ada", "hash"),
    )
    assert other == [None] and commits() == before + 2
    for n, result in enumerate(results):
        assert isinstance(result, Conflict) if n in taken else result is None
        stored = await stored_events(database, f"g{n}")
        assert stored == [b"first" if n in taken else b"second"]


async def test_of_two_writes_of_one_number_in_a_batch_the_first_wins(database):
    results = await outcomes(*(database.append(event("g", 1, one), None) for one in (b"a", b"b")))
    assert [type(result) for result in results] == [type(None), Conflict]
    assert await stored_events(database, "g") == [b"a"]


@pytest.mark.parametrize("taken", [1, 3])
async def test_an_actions_events_are_stored_all_or_none(database, taken):
    await database.append(event("g", taken, b"first"), None)
    several = database.append([("g", seq, b"second") for seq in (1, 2, 3)], None)
    lost, kept = await outcomes(several, database.append(event("h", 1), None))
    assert isinstance(lost, Conflict) and kept is None
    assert await stored_events(database, "g") == [b"first"]


async def test_a_step_that_fails_is_rolled_back_alone(database):
    def step(connection, names):
        connection.execute(insert(reviews), [{"game": name, "body": b""} for name in names])
        if "broken" in names:
            raise LookupError
        return names

    results = await outcomes(*map(database.writes(step), ["a", "broken", "b"]))
    assert (results[0], type(results[1]), results[2]) == ("a", LookupError, "b")
    assert await database.read(lambda link: set(link.scalars(select(reviews.c.game)))) == {"a", "b"}


async def test_text_and_bytes_come_back_as_they_went_in(database):
    name, body = "'; DROP TABLE players; -- %s $1 🃏 Ζωή", bytes(range(256))
    await asyncio.gather(
        sign_up(database, name, "hash"), database.append(event("g", 1, body), None)
    )
    assert (await database.read(players.by_id, name)).player.name == name
    assert await stored_events(database, "g") == [body]


async def test_closing_finishes_the_writes_in_hand(any_database_url, database):
    other = await open_database(any_database_url)
    writes = [other.append(event("g", seq), None) for seq in range(1, 2500)]
    await other.close()
    assert all(write.done() for write in writes)
    assert len(await stored_events(database, "g")) == len(writes)


async def test_two_writers_never_take_the_same_number(any_database_url, database):
    other = await open_database(any_database_url)
    rivals = (database, range(100)), (other, range(99, -1, -1))
    results = await outcomes(
        *(one.append(event(f"g{n}", 1), None) for one, order in rivals for n in order)
    )
    await other.close()
    for pair in zip(results[:100], reversed(results[100:]), strict=True):
        assert set(map(type, pair)) == {type(None), Conflict}
