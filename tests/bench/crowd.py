"""Spectators who check every byte of every event, and a player who moves to a timetable."""

import gc
import select
import time
from bisect import bisect_right
from statistics import median, quantiles

from .wire import PATIENCE

TIMED = 250
"""Spectators, spread evenly through the crowd, whose every delivery is timed."""
NAP = 0.001
"""The crowd polls. Were it to wait in the kernel, each send would be billed for waking it."""


class Crowd:
    """All spectators must be sent the same events, so one tape of them is kept.

    Most reads are only compared with the tape, which is how one process checks a million
    deliveries a second. `number` gives a message's place among the moves, or None for any other.
    """

    def __init__(self, wires, number):
        self._number, self._tape, self._ends = number, bytearray(), [0]
        self._wires = {wire.fileno(): wire for wire in wires}
        self._places = dict.fromkeys(self._wires, 0)
        self._arrivals = {fd: [] for fd in list(self._wires)[:: max(1, len(wires) // TIMED)]}
        self._poll = select.epoll()
        for fd in self._wires:
            self._poll.register(fd, select.EPOLLIN)
        self.close = self._poll.close
        self._unread = 0

    def read(self):
        """Read from some of the spectators, and say whether any had been sent something."""
        for fd, _ in (ready := self._poll.poll(0, 32)):
            wire, place = self._wires[fd], self._places[fd]
            data = wire.read()
            if not wire.rest and self._tape.startswith(data, place):
                after = place + len(data)
            else:
                after = self._parse(wire, place, data)
            self._places[fd] = after
            self._unread -= after - place
            if fd in self._arrivals:
                self._arrivals[fd].append((after, time.perf_counter()))
        return bool(ready)

    def _parse(self, wire, place, data):
        tape, ends = self._tape, self._ends
        count = bisect_right(ends, place) - 1
        for whole, body in wire.frames(bytes(tape[ends[count] : place]) + data):
            if (number := self._number(body)) is not None:
                assert number == count, f"move {number} came in place of move {count}"
                if count + 1 == len(ends):
                    tape += whole
                    ends.append(len(tape))
                    self._unread += len(whole) * len(self._wires)
                assert tape.startswith(whole, ends[count]), "two spectators saw different events"
                count += 1
        return ends[count]

    def has_seen(self, count):
        return not self._wires or (len(self._ends) > count and not self._unread)

    def size(self):
        """The mean bytes in a frame."""
        return len(self._tape) / max(1, len(self._ends) - 1)

    def delays(self, due):
        """Seconds from when each move was due, given by its number, to each timed delivery."""
        for arrivals in self._arrivals.values():
            seen = 0
            for place, at in arrivals:
                count = bisect_right(self._ends, place) - 1
                yield from (at - due[number] for number in range(seen, count) if number in due)
                seen = count

    def listen(self, seconds):
        until = time.perf_counter() + seconds
        while time.perf_counter() < until:
            if not self.read():
                time.sleep(NAP)


def perform(server, player, crowd, moves, first, rate, answer):
    """Send `moves` from number `first` on at `rate` a second, answered or not, until all have come.

    Delays run from when a move was due, so a server that falls behind can't slow the load.
    """
    gc.collect()
    cpu, own, began = server.cpu(), time.process_time(), time.perf_counter()
    due = {number: began + (number - first) / rate for number in range(first, len(moves))}
    sent, waits = first, []
    while len(waits) < len(due) or not crowd.has_seen(len(moves)):
        now = time.perf_counter()
        if sent < len(moves) and now >= due[sent]:
            player.send(moves[sent])
            sent += 1
            continue
        assert now < began + PATIENCE, "some events never came"
        nap = 0 if crowd.read() else min(NAP, due.get(sent, now + NAP) - now)
        if select.select([player], [], [], nap)[0]:
            for _, body in player.frames(player.read()):
                assert b'"type":"error"' not in body, body
                if answer in body:
                    waits.append(time.perf_counter() - due[first + len(waits)])
    cpu, own = server.cpu() - cpu, time.process_time() - own
    seconds = time.perf_counter() - began
    return {
        "cpu": cpu / len(due),
        "p99": quantiles([*crowd.delays(due)] or waits, n=100)[-1],
        "answer": median(waits),
        "bytes": crowd.size(),
        "load": own / seconds,
    }
