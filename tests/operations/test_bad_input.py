"""Whatever comes in, a real server answers in the protocol's terms and logs no traceback."""

import contextlib
import http.client
import json
import socket
from urllib.parse import quote, urlencode

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from kibitz_protocol.requests import REQUESTS
from tests.operations.tools import HANDSHAKE
from tests.support.cases import DEAD, WIN
from tests.support.forks import ForkedServer

WAITING_FOR_A_DEAL = "A winnable deal is being proved. Try again shortly."
"""The one `unavailable` that isn't a failure in disguise: these servers prove no deals."""

NUMBERS = [0, 1, -1, 2**31, 2**53 - 1, 2**53, 2**63, 2**64 - 1, 2**64, -(2**63) - 1, 10**400, 1.5]
TEXTS = [
    "",
    " ",
    "\0",
    "a\0b",
    "\ud800",
    "\udc80x",
    "\u202e",
    "😀",
    "'; --",
    "%s",
    "{0}",
    "a" * 3000,
]
texts = st.sampled_from(TEXTS) | st.text(max_size=12)
junk = st.recursive(
    st.sampled_from([None, True, False, *NUMBERS, float("nan"), float("inf")]) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=2,
)
# Words in capitals stand for ids that the server has yet to make up.
SOUND = {
    "id": [1, "one", 2**63, "\0"],
    "token": ["TOKEN", "a" * 43],
    "name": ["Ada", " =1+1 ", "名前"],
    "variant": ["klondike", " Klondike-Draw1 "],
    "deal": [WIN["deal"], DEAD["deal"].lower()],
    "winnable": [False],
    "audience": ["link", "public"],
    "language": ["de", "auto", "pt-BR"],
    "boards": ["open", "sealed"],
    "key": ["key", "\0"],
    "game": ["MY_GAME", "MY_GAME", "OTHER_GAME", "MY_RACE"],
    "race": ["MY_RACE", "MY_RACE", "OTHER_RACE", "MY_GAME"],
    "tournament": ["MY_CUP", "MY_CUP", "OTHER_CUP", "MY_RACE"],
    "starts_at": [None, None, 0, 2**53 - 1],
    "closes_at": [None, None, 1, 2**53 - 1],
    "moves": [None, "", "draw draw", "t1-t1"],
    "reaction": ["applause"],
    "pace": ["easy", "quick"],
    "wait_ms": [0, 60_000],
    "until": [0, 2**53 - 1],
    "code": [None, None, None, "ABCDE-FGHJK"],
    "device": ["first", "Phone"],
    "seq": [1, 1, 2, 0, 2**53 - 1],
    "since": [0, 1, 2**53 - 1],
    "top": [0, 1, 50],
    "title": ["Friday", "名" * 80],
    "hints": [True, False],
    "late": [False],
    "locked": [True, False],
    "player": ["nobody", "\0"],
    "following": [True, False],
    "cohost": [True, False],
    "disqualify": [True, False],
    "label": ["Phone"],
    "reason": ["name", "title", "cheating"],
    "contest": ["MY_RACE", "OTHER_CUP", "MY_GAME"],
    "action": [0, 1, 2**53 - 1],
    "number": [None, None, 1],
    "after": [1, "one"],
    "move": ["draw", "turn", "t1-t1", "t9-f9x999", "stock-waste", "f1-t1x2"],
    "time_limit_ms": [1000, 7_200_000],
    "countdown_ms": [60_000],
    "undo": [True, False],
    "bot": [True, False],
}


@st.composite
def requests(draw):
    """A sound request with one field spoilt at most, so that it gets as deep as it can."""
    kind = draw(st.sampled_from(sorted(REQUESTS)))
    names = [name for name in REQUESTS[kind].model_fields if name != "type"]
    request = {"type": kind} | {name: draw(st.sampled_from(SOUND[name])) for name in names}
    spoilt = draw(st.sampled_from([None, *names, *names[1:], "type", "extra"]))
    return request | ({spoilt: draw(texts | junk)} if spoilt else {})


class Caller:
    def __init__(self, socket):
        self.socket = socket
        self.token = self.ask(type="hello")["token"]
        terms = {"variant": "klondike", "deal": WIN["deal"]}
        self.game = self.ask(type="start", **terms)["game"]["id"]
        self.race = self.ask(type="race.create", **terms)["race"]["id"]
        self.cup = self.ask(type="tournament.create", title="Cup")["tournament"]["id"]

    def exchange(self, frame):
        self.socket.send(frame)
        while (reply := json.loads(self.socket.recv(30)))["type"] not in ("ok", "error"):
            pass
        return reply

    def ask(self, **fields):
        return self.exchange(json.dumps({"id": 0, **fields}))


@contextlib.contextmanager
def calling(server):
    with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None, max_queue=None) as socket:
        yield Caller(socket)


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def running(request, tmp_path_factory):
    variables = {"KIBITZ_LOG_LEVEL": "debug"}
    if request.param == "postgres":
        variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with ForkedServer(tmp_path_factory.mktemp("server"), **variables) as server:
        yield server


@pytest.fixture
def server(running):
    """With a bystander, whose game must go on as if nothing had happened."""
    start = running.log.stat().st_size
    with calling(running) as running.bystander:
        yield running
        move = {"game": running.bystander.game, "seq": 1, "move": WIN["moves"][0]}
        assert running.bystander.ask(type="move", **move)["seq"] == 2
    assert running.log.read_bytes()[start:].decode() == ""


def fetch(server, path, method="GET", headers=()):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port, 30)) as link:
        link.request(method, path, headers=dict(headers))
        response = link.getresponse()
        return response.status, response.read()


def check_refusal(reply):
    assert reply["code"] != "unavailable" or reply["message"] == WAITING_FOR_A_DEAL
    assert 0 < len(reply["message"]) < 600


@settings(max_examples=30)
@given(st.lists(requests(), min_size=15, max_size=15))
def test_any_request_gets_one_reply(server, asked):
    with calling(server) as ada:
        ids = {"MY_GAME": ada.game, "MY_RACE": ada.race, "TOKEN": ada.token}
        ids |= {"OTHER_GAME": server.bystander.game, "OTHER_RACE": server.bystander.race}
        ids |= {"MY_CUP": ada.cup, "OTHER_CUP": server.bystander.cup}
        for request in asked:
            frame = json.dumps(request)
            for word, value in ids.items():
                frame = frame.replace(word, value)
            if (reply := ada.exchange(frame))["type"] == "error":
                check_refusal(reply)
        assert ada.ask(type="ping", id="last")["id"] == "last"


def test_what_is_no_request_is_a_bad_request(server):
    with calling(server) as ada:
        move = {"type": "move", "id": 1, "game": ada.game, "move": "draw"}
        for frame in [
            *("", "null", "[]", "{}", "{", "\0", "\ufeff{}", "[" * 8000 + "]" * 8000),
            *(b"", b"\xff", b'{"type": "ping", "id": 1}'),
            *(json.dumps({"type": "ping", "id": one}) for one in (True, 1.5, [], "\ud800")),
            *(json.dumps(move | {"seq": one}) for one in (True, -1, 1.0, "1", 2**53, 10**400)),
            *(json.dumps(move | {"seq": 1, "move": one}) for one in ("t1-t2x0", "t1-fx1x1")),
            *(json.dumps({"type": "hello", "id": 1, "name": one}) for one in ("\0", "\udc80")),
        ]:
            assert ada.exchange(frame)["code"] == "bad_request", frame


ROUTES = [
    *("/api/games/{}", "/api/games/{}/splits", "/api/races/{}", "/api/races/{}/standings.csv"),
    *(
        "/api/daily/{}",
        "/api/daily/{}/days",
        "/api/players/{}",
        "/api/{}",
        "/static/{}",
        "/game/{}",
    ),
]
DATES = ["2030-06-01", "0001-01-01", "9999-12-31", "2030-02-30", "20300601", "2030-W22-6", "٢٠٣٠"]
parameters = st.dictionaries(
    st.sampled_from(["offset", "limit", "bots", "date", "before"]),
    st.sampled_from([*DATES, *map(str, NUMBERS), "1000000000", "true", "²"]) | texts,
    max_size=2,
)


@settings(max_examples=200)
@given(
    st.sampled_from(ROUTES),
    st.none() | texts,
    parameters,
    st.sampled_from([None] * 6 + [b"Bearer", b"Bearer \xff", b"Basic x", b"\xed\xa0\x80"]),
)
@example("/api/daily/{}/days", None, {"before": "0001-01-01", "limit": "0"}, None)
@example("/api/daily/{}", None, {"date": "9999-12-31"}, None)
@example("/api/races/{}", None, {"offset": "1000000000"}, None)
def test_any_http_parameters_get_an_answer(server, route, name, query, authorization):
    sound = {"games": server.bystander.game, "races": server.bystander.race}
    name = sound.get(route.split("/")[2], "klondike") if name is None else name
    path = route.format(quote(name[:500], safe="", errors="surrogatepass"))
    query = urlencode({key: value[:500] for key, value in query.items()}, errors="surrogatepass")
    headers = {"Authorization": authorization} if authorization else {}
    status, body = fetch(server, f"{path}?{query}", headers=headers)
    if route == "/game/{}":  # A page, or the way to one.
        assert status == 302 or (status in (200, 404) and body.startswith(b"<!doctype html>"))
    elif status != 200:
        assert status in (400, 401, 404, 503)
        check_refusal(json.loads(body))


def test_no_path_leaves_the_static_folder(server):
    assert fetch(server, "/static/main.js")[0] == 200
    for path in [
        *("../__init__.py", "..%2F__init__.py", "%2e%2e/__init__.py", "..\\__init__.py"),
        *("css/../../link.py", "/" + __file__, quote(__file__, safe=""), "main.js%00", "css", "."),
    ]:
        status, body = fetch(server, f"/static/{path}")
        assert (status, json.loads(body)["code"]) == (404, "not_found"), path


def test_other_methods_are_refused(server):
    for method in ("POST", "PUT", "DELETE", "OPTIONS"):
        status, body = fetch(server, "/api/variants", method)
        assert (status, json.loads(body)["code"]) == (405, "bad_request")


def test_broken_http_is_refused_without_a_word_in_the_log(server):
    get = b"GET /healthz HTTP/1.1\r\nHost: kibitz\r\n"
    post = get.replace(b"GET", b"POST")
    for request, status in [
        (b"\x16\x03\x01\x02\x00\x01\x00\x01\r\n\r\n", 400),
        (b"GET /" + b"a" * 20_000 + b" HTTP/1.1\r\n\r\n", 400),
        (b"GET http://[ HTTP/1.1\r\nHost: kibitz\r\n\r\n", 400),
        (b"GET http://kibitz:99999/ HTTP/1.1\r\nHost: kibitz\r\n\r\n", 400),
        (b"GET /api/games/\xff\xfe HTTP/1.1\r\nHost: kibitz\r\n\r\n", 400),
        (b"OPTIONS * HTTP/1.1\r\nHost: kibitz\r\n\r\n", 404),
        (get + b"Authorization: Bearer secret\0\r\n\r\n", 400),
        (get + b"Content-Length: -1\r\n\r\n", 400),
        (get + b"Expect: \xff\r\n\r\n", 400),
        (post + b"Content-Encoding: gzip\r\nContent-Length: 4\r\n\r\nnope", 405),
        (post + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400),
        (get.replace(b"healthz", b"ws") + b"\r\n", 400),
        (HANDSHAKE.replace(b"AAAA", b"\xff"), 400),
        (HANDSHAKE.replace(b"13", b"\xff"), 400),
        (HANDSHAKE[:-2] + b"Sec-WebSocket-Protocol: secret\r\n\r\n", 101),
    ]:
        with socket.create_connection(("127.0.0.1", server.port), 10) as link:
            link.sendall(request)
            assert link.recv(12)[9:] == b"%d" % status, request[:80]


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (b"\x81\x81\0\0\0\0\xff", 1007),
        (b"\x83\x80\0\0\0\0", 1002),
        (b"\x81\xff" + b"\x7f" * 8, 1009),
    ],
    ids=["not UTF-8", "unknown opcode", "endless"],
)
def test_a_broken_frame_closes_only_its_own_socket(server, frame, code):
    with socket.create_connection(("127.0.0.1", server.port), 10) as link:
        link.sendall(HANDSHAKE + frame)
        assert link.makefile("rb").read().endswith(b"\x88\x02" + code.to_bytes(2))
