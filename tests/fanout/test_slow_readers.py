"""A reader who falls behind costs little, holds nobody up, and loses nothing."""

import asyncio
import socket

import pytest

from kibitz_client.link import Link
from tests.fanout.readers import narrow_visitor, reaches, seqs, too_slow
from tests.support.cases import DEAD
from tests.support.club import LocalClub, stored_events
from tests.support.process import until

LIMIT = 128 * 1024


@pytest.fixture
async def club(sqlite_url):
    async with LocalClub(sqlite_url, max_backlog_bytes=LIMIT) as running:
        yield running


async def play_until_one_is_dropped(player, game):
    drops, seq = too_slow(), 1
    while too_slow() == drops:
        seq = await player.play(game, ["draw"] * 50, seq)
    return await player.play(game, ["draw"] * 50, seq)


async def test_one_who_never_reads_is_dropped_with_4008_and_holds_nobody_up(club):
    ada, keen, slow = await club.player(), await club.visitor(), await narrow_visitor(club)
    game = await ada.start(DEAD)
    await keen.ok("watch", game=game)
    await slow.ok("watch", game=game)
    slow.socket.transport.pause_reading()
    *_, outbox = club.inside.game_cache.games[game].stream.cursors
    last = await play_until_one_is_dropped(ada, game)
    await reaches(keen, last)
    assert seqs(keen, game) == [*range(2, last + 1)]
    held = outbox._transport.get_write_buffer_size()
    assert LIMIT < held < LIMIT + 50 * 400
    await reaches(keen, await ada.play(game, ["draw"] * 50, last))
    assert outbox._transport.get_write_buffer_size() <= held
    slow.socket.transport.resume_reading()
    assert await slow.closed() == 4008
    got = seqs(slow, game)
    assert got == [*range(2, got[-1] + 1)] and got[-1] < last


async def test_the_client_library_resumes_after_4008_without_a_gap(club, monkeypatch):
    sockets, dial = [], Link._dial

    async def dialling(link):
        sockets.append(await dial(link))
        return sockets[-1]

    monkeypatch.setattr(Link, "_dial", dialling)
    ada, fan = await club.player(), await club.client(guest=True, heartbeat=120)
    game = await ada.start(DEAD)
    watched = await fan.watch(game)
    transport = sockets[0].transport
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    transport.pause_reading()
    await play_until_one_is_dropped(ada, game)
    last = (await ada.ok("resign", game=game))["seq"]
    transport.resume_reading()
    assert [event.seq async for event in watched.events()] == [*range(2, last + 1)]
    assert [one.close_code for one in sockets] == [4008, None]


async def test_a_long_replay_waits_for_a_slow_reader(club):
    ada, slow = await club.player(), await narrow_visitor(club)
    game = await ada.start(DEAD)
    seq, drops = await ada.play(game, ["draw"] * 1800), too_slow()
    stream = club.inside.game_cache.games[game].stream
    assert sum(map(len, await stored_events(club.inside.database, game))) > 3 * LIMIT
    slow.socket.transport.pause_reading()
    watching = asyncio.create_task(slow.ok("watch", game=game, since=0))
    await until(lambda: stream.replays)
    seq = await ada.play(game, ["draw"] * 100, seq)
    assert stream.replays
    slow.socket.transport.resume_reading()
    assert (await watching)["game"]["seq"] == seq
    await reaches(slow, await ada.play(game, ["draw"], seq))
    assert seqs(slow, game) == [*range(1, seq + 2)]
    assert too_slow() == drops
