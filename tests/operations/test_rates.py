"""Limits on how fast. Buckets fill by a clock that stands still unless the test moves it."""

import asyncio
import itertools
import time
from types import SimpleNamespace

import pytest
from prometheus_client import REGISTRY

from kibitz_protocol.errors import RateLimited
from kibitz_server.settings import Settings
from kibitz_server.web import limits
from kibitz_server.web.files import folder, read_once
from tests.support.cases import DEAD, WIN
from tests.support.club import LocalClub
from tests.support.process import until


@pytest.fixture
def still(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(limits, "FREE_SECONDS", 60)
    return clock


async def accepted(peer, kind, **fields):
    """How many of these the peer gets through before it is told to slow down."""
    for count in range(1000):
        if (await peer.ask(kind, **fields)).get("code") == "rate_limited":
            return count
    raise AssertionError("never refused")


async def test_a_connection_is_told_exactly_how_long_to_wait(limited, still):
    async with limited(connection_rate=4, burst_seconds=2) as club:
        ada, bo = await club.visitor(), await club.visitor()
        assert await accepted(ada, "ping") == 8
        assert (await ada.refused("rate_limited", "ping"))["retry_ms"] == 250
        await bo.ok("ping")
        still.now += 0.25
        assert await accepted(ada, "ping") == 1


async def test_an_address_has_one_allowance_for_all_its_connections(limited, still):
    async with limited(address_rate=20, burst_seconds=1) as club:
        ada, bo = await club.visitor(), await club.visitor()
        assert await accepted(ada, "ping") == 20
        assert "address" in (await bo.refused("rate_limited", "ping"))["message"]


async def test_costly_requests_count_for_more(limited, still):
    async with limited(connection_rate=100, burst_seconds=1) as club:
        await club.stock(count=6)
        ada = await club.player()
        game = await ada.start(DEAD)
        for seq in (1, 51):
            still.now += 1
            await ada.play(game, ["draw"] * 50, seq)
        for kind, fields, fit in [
            ("watch", {"game": game}, 100),
            ("hint", {"game": game}, 25),
            ("watch", {"game": game, "since": 1}, 17),
            ("start", {"variant": "klondike", "winnable": True}, 4),
            ("start", {"variant": "klondike", "deal": "AS"}, 100),
            ("no such type", {}, 100),
        ]:
            still.now += 10
            assert await accepted(ada, kind, **fields) == fit, (kind, fields)


async def test_a_slow_decision_is_charged_to_the_address(limited, still, monkeypatch):
    async with limited() as club:
        ada = await club.player()
        game = await ada.start(DEAD)
        monkeypatch.setattr(limits, "FREE_SECONDS", 0)
        monkeypatch.setattr(limits, "SECONDS_PER_UNIT", 1e-12)
        await ada.play(game, ["draw"])
        assert "address" in (await ada.refused("rate_limited", "ping"))["message"]


async def test_a_server_that_stalls_in_a_decision_doesnt_blame_the_player(
    limited, still, monkeypatch
):
    async with limited() as club:
        ada = await club.player()
        game = await ada.start(DEAD)
        monkeypatch.setattr(limits, "FREE_SECONDS", 0)
        minutes = itertools.count(step=60)
        stalling = SimpleNamespace(monotonic=time.monotonic, perf_counter=minutes.__next__)
        monkeypatch.setattr("kibitz_server.games.loaded.time", stalling)
        await ada.play(game, ["draw"])
        assert (await ada.ok("move", game=game, seq=2, move="draw"))["seq"] == 3


async def test_http_costs_and_its_refusal(limited, still):
    async with limited(address_rate=20, burst_seconds=5) as club:
        ada = await club.player()
        game = await ada.start(DEAD)
        race = (await ada.ok("race.create", variant="klondike", deal=WIN["deal"]))["race"]["id"]
        for path, fit in [
            (f"/api/races/{race}", 10),
            (f"/api/games/{game}", 3),
            (f"/api/races/{race}/standings.csv", 2),
            ("/static/main.js", 499),  # Fifths add up to a little more than they should.
            ("/nothing/here", 100),
        ]:
            still.now += 10
            assert 429 not in [(await club.get(path)).status for _ in range(fit)]
            refusal = await club.get(path)
            assert (refusal.status, refusal.json["code"]) == (429, "rate_limited")
            assert int(refusal.headers["Retry-After"]) * 1000 >= refusal.json["retry_ms"] > 0
            await ada.ok("ping")  # Downloads don't use up the sockets' allowance.
        assert (await club.get("/healthz")).status == 200


async def test_handshakes_count(limited, still):
    async with limited(address_rate=10, burst_seconds=1) as club:
        for _ in range(2):
            await (await club.visitor()).ok("ping")
        assert await (await club.visitor()).closed() == 1013
        still.now += 1
        await (await club.visitor()).ok("ping")


async def test_new_players_and_names(limited, still):
    async with limited(new_players=2) as club:
        ada = await club.player(name="Ada")
        await ada.hello(token=ada.token, name="Ada L")
        bo = await club.visitor()
        assert (await bo.refused("rate_limited", "hello"))["retry_ms"] == 30 * 60 * 1000
        await ada.refused("rate_limited", "hello", token=ada.token, name="Ada B")
        await bo.hello(token=ada.token, name="Ada L")


@pytest.mark.parametrize("way", ["watch", "hint", "resign", "record", "splits"])
async def test_reading_stored_games_is_paid_for_by_their_length(limited, still, way):
    async with limited(load_rate=1) as club:
        ada = await club.player()
        games = [await ada.start(DEAD) for _ in range(2)]
        await ada.play(games[0], ["draw"] * 69)
        await club.restart()
        bo = await club.player()

        async def ask(game):
            if way in ("record", "splits"):
                return (await club.get(f"/api/games/{game}" + "/splits" * (way == "splits"))).json
            return await bo.ask(way, game=game)

        for _in_memory_the_second_time in range(2):
            assert (await ask(games[0])).get("code") != "rate_limited"
        assert (await ask(games[1])).get("retry_ms") == 12_000
        assert list(club.inside.game_cache.games) == games[:1]


async def test_a_crowd_of_requests_cant_load_games_before_it_has_paid(limited, still):
    async with limited(load_rate=1, connection_rate=1000) as club:
        ada = await club.player()
        games = [await ada.start(DEAD) for _ in range(limits.AT_ONCE["store"] + 2)]
        await asyncio.gather(*(ada.play(game, ["draw"] * 60) for game in games))
        await club.restart()
        crowd = [await club.visitor() for _ in games]
        await asyncio.gather(*(one.ask("watch", game=games[n]) for n, one in enumerate(crowd)))
        assert 1 <= len(club.inside.game_cache.games) <= limits.AT_ONCE["store"]


async def test_one_address_cant_fill_the_queue_for_hints(limited, monkeypatch):
    queue, answer = [], asyncio.Event()

    async def busy_adviser(table):
        queue.append(table.row.player.name)
        await answer.wait()

    async def ask(name, address):
        peer = await club.visitor(additional_headers={"X-Forwarded-For": address})
        game = await (await peer.hello(name=name)).start(DEAD)
        return asyncio.create_task(peer.ok("hint", game=game))

    async with limited(proxies=1) as club:
        monkeypatch.setattr(club.inside.hints, "next_move", busy_adviser)
        asked = [await ask("Greedy", "192.0.2.1") for _ in range(5)]
        asked.append(await ask("Ada", "192.0.2.2"))
        await until(lambda: "Ada" in queue)
        answer.set()
        await asyncio.gather(*asked)
        assert queue.index("Ada") == 1


@pytest.mark.parametrize("noise", ["ping frames", "refused requests"])
async def test_a_flood_that_cant_be_refused_is_read_slowly(limited, still, monkeypatch, noise):
    monkeypatch.setattr(limits, "FLOOD_A_SECOND", 5)
    async with limited(connection_rate=1, burst_seconds=1) as club:
        ada, began = await club.visitor(), asyncio.get_running_loop().time()
        await ada.ok("ping")
        for _ in range(6):
            await (ada.socket.ping() if noise == "ping frames" else ada.ask("ping"))
        await ada.refused("rate_limited", "ping")
        assert asyncio.get_running_loop().time() - began >= 0.19


async def test_ten_moves_a_second_are_never_refused(limited, still):
    async with limited() as club:
        ada = await club.player()
        game = await ada.start(DEAD)
        for seq in range(1, 401):
            still.now += 0.1
            await ada.ok("move", game=game, seq=seq, move="draw")


async def test_a_club_of_200_behind_one_address_is_never_refused(limited, still):
    async with limited() as club:
        members = await asyncio.gather(*(club.player() for _ in range(200)))
        reply = await members[0].ok("race.create", variant="klondike", deal=DEAD["deal"])
        race = reply["race"]["id"]
        await asyncio.gather(*(member.ok("race.join", race=race) for member in members))
        await club.set_time((await members[0].ok("race.start", race=race))["race"]["starts_at"])

        async def play(member):
            game = (await member.push("event"))["game"]
            await member.play(game, ["draw"] * 2)
            return member.token, game

        async def come_back(token, game):
            member = await club.player(token=token)
            await member.ok("race.watch", race=race)
            await member.ok("watch", game=game, since=0)
            assert await member.play(game, ["draw"], 3) == 4
            await club.json(f"/api/games/{game}", token)

        seats = await asyncio.gather(*map(play, members))
        await club.restart()
        await asyncio.gather(*(come_back(*seat) for seat in seats))


def test_the_defaults_let_that_club_load_the_page_and_move_ten_times_a_second(still):
    limiter, files = limits.Limiter(Settings()), len(read_once(folder()))
    for _ in range(200):
        limiter.spend("club", "visits", files * limits.FILE)
        assert limiter.connect("club")
    for _ in range(600):
        still.now += 0.1
        limiter.spend("club", "socket", 200)


async def test_the_client_library_waits_out_retry_ms(limited, still):
    def refusals():
        return REGISTRY.get_sample_value("kibitz_refusals_total", {"code": "rate_limited"}) or 0

    async with limited(connection_rate=7, address_rate=30, burst_seconds=1) as club:
        ada = await club.client(patience=20)
        still.now += 1
        game = await ada.start(deal=DEAD["deal"])
        still.now += 1
        for _ in range(7):
            await game.play("draw")
        for call in (game.play("draw"), ada.variants()):
            await ada.record(game.id)
            before, waiting = refusals(), asyncio.create_task(call)
            await until(lambda before=before: refusals() > before)
            assert not waiting.done()
            still.now += 2
            await waiting
        assert game.state.seq == 9


@pytest.mark.parametrize(
    ("proxies", "first", "second", "same"),
    [
        (0, ["192.0.2.1"], ["192.0.2.2"], True),
        (1, ["192.0.2.1"], ["192.0.2.2"], False),
        (1, ["192.0.2.8, 192.0.2.1"], ["192.0.2.9", "192.0.2.1:4711"], True),
        (2, ["192.0.2.1, 192.0.2.9"], ["192.0.2.2,192.0.2.9"], False),
        (2, ["192.0.2.1"], [], True),
        (1, ["unknown"], ["something else"], True),
        (1, ["2001:db8::1"], ["[2001:DB8::ffff]:443"], True),
        (1, ["2001:db8:0:1::1"], ["2001:db8:0:2::1"], False),
        (1, ["::ffff:192.0.2.1"], ["192.0.2.1"], True),
    ],
)
async def test_forwarded_for_is_read_from_the_right_and_only_behind_proxies(
    limited, proxies, first, second, same
):
    async with limited(proxies=proxies, new_players=1) as club:
        ada, bo = [
            await club.visitor(additional_headers=[("X-Forwarded-For", line) for line in lines])
            for lines in (first, second)
        ]
        await ada.hello()
        assert (await bo.ask("hello")).get("code") == ("rate_limited" if same else None)


def test_the_limiter_forgets_idle_addresses_but_not_a_busy_one(still, monkeypatch):
    monkeypatch.setattr(limits, "REMEMBERED_BUCKETS", 10)
    limiter = limits.Limiter(Settings(new_players=1))
    limiter.spend("busy", "names", 1)
    for address in map(str, range(100)):
        assert limiter.connect(address)
        limiter.disconnect(address)
        with pytest.raises(RateLimited):
            limiter.spend("busy", "names", 1)
    assert (len(limiter._buckets), len(limiter._connections)) == (10, 0)


async def test_off_lifts_the_rates_and_the_counts_for_an_address(sqlite_url):
    tight = {"connection_rate": 1, "new_players": 1, "max_address_connections": 1}
    async with LocalClub(sqlite_url, rate_limits=False, **tight) as club:
        for ada in await asyncio.gather(*(club.player() for _ in range(3))):
            assert await ada.play(await ada.start(DEAD), ["draw"] * 20) == 21


async def test_a_bucket_is_forgotten_once_it_has_filled_again(still):
    limiter = limits.Limiter(Settings(new_players=1))
    for address in ("a", "b"):
        limiter.spend(address, "socket", 100)
    limiter.spend("b", "names", 1)
    still.now += 60
    await limiter.sweep()
    assert list(limiter._buckets) == [("b", "names")]
