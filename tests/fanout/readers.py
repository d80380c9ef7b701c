"""Readers who stall, and a look at what the server holds for them."""

import socket

from prometheus_client import REGISTRY

from tests.support.process import until


def metric(name, **labels):
    return REGISTRY.get_sample_value(f"kibitz_{name}", labels) or 0


def too_slow():
    return metric("drops_total", reason="too_slow")


async def narrow_visitor(club):
    """A visitor whose kernel hides little of a backlog."""
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)
    link.connect(("127.0.0.1", club.settings["port"]))
    return await club.visitor(sock=link)


def seqs(peer, game):
    return [event["seq"] for event in peer.events(game)]


async def reaches(peer, seq):
    """Wait for an event, without searching all those before it at each arrival."""
    await until(lambda: any(frame.get("seq") == seq for frame in peer.frames[-8:]), 60)
