"""The order of events against replies, pings and closes, on a whole server."""

import asyncio

from kibitz_server.fanout.outbox import Outbox
from tests.fanout.readers import reaches, seqs
from tests.support.cases import DEAD, WIN
from tests.support.club import LocalClub


async def test_each_event_comes_before_its_ok_with_pings_flying_both_ways(sqlite_url):
    async with LocalClub(sqlite_url, ping_ms=500) as club:
        ada, fan = await club.player(), await club.visitor()
        game = await ada.start(WIN)
        await fan.ok("watch", game=game)
        playing = asyncio.create_task(ada.play(game, WIN["moves"]))
        while not playing.done():
            await asyncio.gather(await ada.socket.ping(), await fan.socket.ping())
        last = await playing
        heard = [(frame["type"], frame["seq"]) for frame in ada.frames if "seq" in frame]
        pairs = [(kind, seq) for seq in range(2, last) for kind in ("event", "ok")]
        assert heard == [*pairs, ("event", last), ("event", last + 1), ("ok", last)]
        await reaches(fan, last + 1)
        assert seqs(fan, game) == [*range(2, last + 2)]


async def test_events_follow_on_from_a_watch_reply_that_comes_in_mid_game(club):
    ada, fans = await club.player(), [await club.visitor() for _ in range(10)]
    game = await ada.start(DEAD)
    playing = asyncio.create_task(ada.play(game, ["draw"] * 200))
    replies = [await fan.ok("watch", game=game) for fan in fans]
    last = await ada.play(game, ["draw"], await playing)
    for fan, reply in zip(fans, replies, strict=True):
        await reaches(fan, last)
        assert fan.frames[0] is reply
        assert seqs(fan, game) == [*range(reply["game"]["seq"] + 1, last + 1)]


async def test_the_players_ok_is_written_before_the_crowd_is_served(club, monkeypatch):
    ada, fans = await club.player(), [await club.visitor() for _ in range(5)]
    game = await ada.start(DEAD)
    for fan in fans:
        await fan.ok("watch", game=game)
    written, reply, send_to_all = [], Outbox.reply, Outbox.send_to_all

    def replying(outbox, body):
        reply(outbox, body)
        written.append("ok")

    def broadcasting(outboxes, frames):
        if b'"moved"' in frames:
            written.append(len(outboxes))
        send_to_all(outboxes, frames)

    monkeypatch.setattr(Outbox, "reply", replying)
    monkeypatch.setattr(Outbox, "send_to_all", broadcasting)
    await ada.play(game, ["draw"])
    await reaches(fans[-1], 2)
    assert written == ["ok", 5]


async def test_a_stop_sends_every_stored_event_before_its_close(club, monkeypatch):
    monkeypatch.setattr("kibitz_server.fanout.topics.JOIN_WINDOW", 3)
    monkeypatch.setattr("kibitz_server.fanout.topics.LONGEST_JOIN_WINDOW", 3)
    ada, fan = await club.player(), await club.visitor()
    game = await ada.start(DEAD)
    await fan.ok("watch", game=game)
    last = await ada.play(game, ["draw"] * 20)
    await club.stop()
    assert await fan.closed() == 1012
    assert seqs(fan, game) == [*range(2, last + 1)]
