"""The fast path on real sockets, on each kind of event loop."""

import asyncio
import contextlib
import functools
import os
import socket

import pytest
from websockets.frames import Frame, Opcode

from kibitz_server.fanout.outbox import CLOSE, PING, Outbox, frame
from kibitz_server.fanout.topics import SLICE, Stream, Summary


@pytest.fixture(params=["asyncio", "uvloop"])
def new_loop(request):
    return pytest.importorskip(request.param).new_event_loop


def on_each_loop(test):
    def run(new_loop):
        async def main():
            with contextlib.ExitStack() as stack:
                await asyncio.wait_for(test(functools.partial(linked, stack)), 30)
            await asyncio.sleep(0)

        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(main())

    return run


async def linked(stack):
    """An outbox, and the far end of its connection."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        far = stack.enter_context(socket.create_connection(listener.getsockname()))
        near = listener.accept()[0]
    near.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 32768)
    far.setblocking(False)
    transport, _ = await asyncio.get_running_loop().connect_accepted_socket(asyncio.Protocol, near)
    outbox = Outbox(transport, None, limit=2**30)
    stack.callback(outbox.abort)
    return outbox, far


async def read(far, size=None):
    """`size` bytes, or all up to the end of the connection."""
    data, loop = bytearray(), asyncio.get_running_loop()
    while len(data) != size:
        if not (more := await loop.sock_recv(far, size - len(data) if size else 2**20)):
            break
        data += more
    return data


@pytest.mark.parametrize("size", [0, 125, 126, 65535, 65536])
def test_a_frame_is_as_another_library_writes_it(size):
    assert frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)


@on_each_loop
async def test_the_order_of_calls_is_the_order_on_the_wire(link):
    outbox, far = await link()
    sent = []
    # Sizes that the kernel takes whole, then in part, then not at all.
    for number, size in enumerate([10, 10, 1_000_000, 10, 70_000, 10]):
        event, own, ok = (frame(b"%d%s" % (number, what * size)) for what in (b"e", b"o", b"k"))
        Outbox.send_to_all([outbox], event)
        outbox.send(frame(b"", PING))
        outbox.send_with_reply(own)
        outbox.reply(b"%d%s" % (number, b"k" * size))
        sent += [event, frame(b"", PING), own, ok]
    outbox.close(1012, "bye")
    Outbox.send_to_all([outbox], frame(b"too late"))
    outbox.reply(b"too late")
    outbox.hang_up()
    assert await read(far) == b"".join(sent) + frame(b"\x03\xf4bye", CLOSE)


@on_each_loop
async def test_a_full_or_reset_socket_spoils_nothing_for_those_after_it(link):
    (first, a), (full, b), (reset, c), (last, d) = [await link() for _ in range(4)]
    filler = 0
    with contextlib.suppress(BlockingIOError):
        while True:
            filler += os.write(full._fd, b"." * 1000)
    c.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, (1).to_bytes(8, "little"))
    c.close()
    for body in (b"one", b"two"):
        Outbox.send_to_all([first, full, reset, last], frame(body))
    both = frame(b"one") + frame(b"two")
    assert await read(a, len(both)) == await read(d, len(both)) == both
    assert await read(b, filler + len(both)) == b"." * filler + both


@on_each_loop
async def test_a_lost_connections_frames_never_reach_the_heir_of_its_descriptor(link):
    lost, far = await link()
    lost._transport.abort()  # As the loop does on an error, unknown to the outbox.
    assert await read(far) == b""
    heir, far = await link()
    lost._fd = heir._fd  # As the kernel would have it, sooner or later.
    Outbox.send_to_all([lost], frame(b"secret"))
    heir.send(frame(b"own"))
    assert await read(far, 5) == frame(b"own")


@on_each_loop
async def test_a_broadcast_yields_and_whoever_comes_or_goes_meanwhile_gets_no_gap(link):
    links = [await link() for _ in range(SLICE + 20)]
    (newcomer, late), (leaver, gone) = links.pop(), links[-1]
    stream = Stream()
    stream.cursors.update((outbox, 0) for outbox, _ in links)
    stream.extend([b"1"])
    while not any(stream.cursors.values()):
        await asyncio.sleep(0)
    assert sum(stream.cursors.values()) == SLICE
    del stream.cursors[leaver]
    stream.cursors[newcomer] = 1
    stream.extend([b"2"])
    for _, far in links[:-1]:
        assert await read(far, 6) == frame(b"1") + frame(b"2")
    assert await read(late, 3) == frame(b"2")
    leaver.hang_up()
    assert await read(gone) == frame(b"\x03\xe8", CLOSE)


class Latest(Summary):
    def _render(self, outbox):
        return self.value, 100

    def set(self, value):
        self.value = value
        self.changed()


@on_each_loop
async def test_a_summary_skips_to_the_latest(link):
    outbox, far = await link()
    summary = Latest({outbox})
    summary.set(b"0")
    assert await read(far, 3) == frame(b"0")
    for value in (b"1", b"2", b"3"):
        summary.set(value)
    assert await read(far, 3) == frame(b"3")


@on_each_loop
async def test_a_summary_never_joins_a_backlog_and_a_reply_overtakes_it(link):
    outbox, far = await link()
    summary, backlog = Latest({outbox}), frame(b"e" * 2_000_000)
    outbox.send(backlog)
    for value in (b"1", b"2", b"3"):
        summary.value = value
        outbox.owe(summary, urgent=True)
    outbox.reply(b"ok")
    assert await read(far, len(backlog) + 7) == backlog + frame(b"ok") + frame(b"3")


@on_each_loop
async def test_a_big_summary_must_arrive_before_the_next_is_sent(link):
    outbox, far = await link()
    summary, first = Latest({outbox}), frame(b"0" * 2000) + frame(b"", PING)
    summary.set(b"0" * 2000)
    assert await read(far, len(first)) == first
    for value in (b"1", b"2"):
        summary.value = value
        outbox.owe(summary, urgent=True)
    outbox.reply(b"ok")
    assert (outbox.ponged(), outbox.ponged()) == (True, False)
    assert await read(far, 7) == frame(b"ok") + frame(b"2")
