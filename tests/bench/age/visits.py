"""A visit to a server, which times everything that it asks."""

import contextlib
import http.client
import re
import time
from collections import defaultdict, deque
from urllib.parse import urlencode

import orjson

from ..wire import PATIENCE, PING, PONG, TEXT, Wire, frame, request, split
from ..year import VETERAN, token_of


class Visit:
    """`waits` has the seconds of each request, by its route or its type, and then any `note`."""

    def __init__(self, port, cast):
        self.cast, self.waits, self.port = cast, defaultdict(list), port
        self.token = token_of(VETERAN)
        self._http = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)

    def close(self):
        self._http.close()

    @contextlib.contextmanager
    def timing(self, name, note=None):
        began = time.perf_counter()
        yield
        self.waits[name, note].append(time.perf_counter() - began)

    def get(self, route, *parts, note=None, token=None, method="GET", body=None, **query):
        """Ask as the veteran, or with an empty `token` as nobody. `parts` fill in the route."""
        given = iter(parts)
        path = re.sub(r"\{\w+\}", lambda _: next(given), route)
        token = self.token if token is None else token
        headers = {"Origin": f"http://127.0.0.1:{self.port}"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        with self.timing(f"{method} {route}", note):
            self._http.request(method, f"{path}?{urlencode(query)}".rstrip("?"), body, headers)
            answer = (response := self._http.getresponse()).read()
        assert response.status == 200, (path, response.status, answer)
        return answer

    def json(self, *arguments, **options):
        return orjson.loads(self.get(*arguments, **options))

    def fresh_start(self):
        """The server closes a connection that has been idle for a while."""
        self._http.close()
        self._http.connect()

    @contextlib.contextmanager
    def link(self, note=None, **hello):
        """A connection that has said hello. With no credential it is a new player's."""
        with self.timing("GET /ws"):
            wire = Wire(self.port).accepted()
        with contextlib.closing(wire):
            link = Link(self, wire)
            link.hello = link.ask("hello", note=note, **hello)
            link.id = link.hello["player"]["id"]
            yield link

    def veteran(self):
        return self.link(token=self.token)

    def stranger(self):
        return self.link("a new player")


class Link:
    def __init__(self, visit, wire):
        self._visit, self._wire, self._unread = visit, wire, deque()

    def ask(self, kind, /, *, note=None, **fields):
        with self._visit.timing(kind, note):
            return self.untimed(kind, **fields)

    def untimed(self, kind, /, **fields):
        self._wire.send(request(kind, **fields))
        return self.until("ok")

    def until(self, kind):
        """The next message of this type."""
        mark, deadline = f'"type":"{kind}"'.encode(), time.monotonic() + PATIENCE
        while True:
            while not self._unread:
                assert time.monotonic() < deadline, f"no {kind} came"
                self._read()
            body = self._unread.popleft()
            assert b'"type":"error"' not in body, body
            if mark in body:
                return orjson.loads(body)

    def _read(self):
        """Unlike `Wire.frames`, it keeps an answer that comes together with the closing frame."""
        wire = self._wire
        frames, wire.rest = split(wire.rest + wire.read())
        for whole, body in frames:
            if whole[0] == TEXT:
                self._unread.append(body)
            elif whole[0] == PING:
                wire.send(frame(body, PONG))
