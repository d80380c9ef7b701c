from collections import Counter
from unittest.mock import AsyncMock, Mock

import pytest
from structlog.testing import capture_logs

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared.play import wins
from kibitz_protocol.errors import Unavailable
from kibitz_server.contests.reserve import FORGIVEN_EVERY_MS, Reserve
from kibitz_server.store import transfer
from kibitz_server.tasks import LONG_REST
from kibitz_server.workers import Worker
from kibitz_server.workers.proving import proved_line
from tests.support.cases import WINS
from tests.support.club import FakeClock, LocalClub
from tests.support.process import until
from tests.support.variants import VARIANTS


async def test_a_new_server_proves_deals_and_the_library_waits_for_them(sqlite_url):
    async with LocalClub(sqlite_url, reserve=1) as club:
        ada, commitments = await club.client(), set()
        for variant, rules in VARIANTS.items():
            game = await ada.start(variant, winnable=True)
            await game.resign()
            reveal = (await ada.record(game.id)).reveal
            assert wins(rules, rules.deal(tuple(reveal.deal.split())), reveal.solution.split())
            commitments |= {game.state.commitment, (await ada.daily(variant)).state.commitment}
        assert len(commitments) == 2 * len(VARIANTS)


async def test_one_player_cannot_drain_the_reserve_and_nobody_takes_the_next_daily(
    any_database_url,
):
    async with LocalClub(any_database_url) as club:
        club.inside.reserve._size = 11
        greedy = await club.player()
        await club.stock()
        await greedy.ok("daily", variant="klondike")
        await club.stock(count=11)

        async def deals(player, tries):
            replies = [
                await player.ask("start", variant="klondike", winnable=True) for _ in range(tries)
            ]
            assert all(one["type"] == "ok" or one["retry_ms"] for one in replies)
            return sum(reply["type"] == "ok" for reply in replies)

        assert await deals(greedy, 20) == 5
        assert [await deals(await club.player(), 1) for _ in range(6)] == [1] * 5 + [0]
        assert len(club.inside.reserve.deals["klondike"]) == 1
        await club.set_time("2030-06-02T00:00Z")
        assert (await greedy.ok("daily", variant="klondike"))["race"]["date"] == "2030-06-02"


async def test_a_variant_that_is_never_proved_starves_no_other(club, monkeypatch):
    jobs, keeper = Counter(), club.inside.reserve

    async def prover(job, variant, deal, about):
        jobs[variant] += 1

    monkeypatch.setattr(keeper.prover, "call", prover)
    monkeypatch.setattr(keeper, "_size", 3)
    await club.inside.scheduler.tick()  # Every daily is now awaited.
    for _ in range(10 * len(VARIANTS)):
        assert await keeper.refill() == 0
    assert jobs.keys() == VARIANTS.keys() and set(jobs.values()) == {10}


async def test_a_search_that_raises_is_logged_and_costs_no_worker():
    worker = Worker("prover")
    try:
        with capture_logs() as logged:
            assert await worker.run("prove", "klondike", ("AS",), about={"deal": "AS"}) is None
        process = worker._process
        assert await worker.run("prove", "freecell", VARIANTS["freecell"].numbered(1), about=None)
        assert worker._process is process
    finally:
        await worker.stop()
    ((event, about, cause),) = [(one["event"], one["about"], one["exception"]) for one in logged]
    assert (event, about) == ("search failed", {"deal": "AS"}) and "Traceback" in cause


async def test_a_restored_database_deals_nothing_that_was_dealt_since(
    sqlite_url, tmp_path, monkeypatch
):
    monkeypatch.setattr("kibitz_server.contests.reserve.REST", 0)

    async def spare_the_prover(club):
        for variant in WINS.keys() - {"freecell"}:
            await club.stock(WINS[variant], count=10)

    async def deals(club):
        ada = await club.client()
        games = [await ada.start("freecell", winnable=True) for _ in range(2)]
        await club.set_time("2030-06-02T00:00Z")
        await (daily := await ada.daily("freecell")).join()
        return {str(one.state.piles) for one in (*games, await daily.game())}

    async with LocalClub(sqlite_url, reserve=4) as club:
        await spare_the_prover(club)
        await until(lambda: len(club.inside.reserve.deals["freecell"]) == 5, seconds=120)
        transfer.back_up(sqlite_url, tmp_path / "saved.db")
        played = await deals(club)
    await transfer.restore(sqlite_url, tmp_path / "saved.db")
    async with LocalClub(sqlite_url, reserve=4) as club:
        await spare_the_prover(club)
        assert len(played | await deals(club)) == 6


async def test_after_a_start_the_quick_variants_and_then_the_next_dailies_come_first(
    club, monkeypatch
):
    jobs, keeper = [], club.inside.reserve
    quick = [one for one, expert in EXPERTS.items() if expert.quick_to_prove]

    async def prover(job, variant, deal, about):
        jobs.append(variant)
        keeper.add(variant, " ".join(deal), "")

    keeper._awaited.clear()  # As when today's dailies are stored already.
    monkeypatch.setattr(keeper, "take", Mock(side_effect=Unavailable("")))
    monkeypatch.setattr(keeper.prover, "call", prover)
    monkeypatch.setattr(keeper, "_size", 31)
    assert [await keeper.refill() for _ in range(2 * len(EXPERTS))] == [0] * 2 * len(EXPERTS)
    assert sorted(jobs[: 2 * len(quick)]) == sorted(quick * 2)
    assert {len(deals) for deals in keeper.deals.values()} == {2}


async def test_more_are_kept_of_the_variants_that_are_quick_to_prove(sqlite_url, monkeypatch):
    async with LocalClub(sqlite_url, crowd_reserve=5) as club:
        jobs = set()

        async def prover(job, variant, deal, about):
            jobs.add(variant)

        monkeypatch.setattr(club.inside.reserve.prover, "call", prover)
        await club.inside.scheduler.tick()
        for _ in VARIANTS:
            await club.inside.reserve.refill()
        assert jobs == {"klondike", "klondike-draw1", "freecell", "spider-1suit"}


async def test_after_a_crowd_its_variant_is_proved_in_a_hurry_and_more_are_kept(
    sqlite_url, monkeypatch
):
    async with LocalClub(sqlite_url) as club:
        keeper = Reserve(club.clock, size=10, crowd=30)

        async def fill():
            """For each deal that is proved, its variant, and whether the prover then hurries."""
            proved = []
            while (rest := await keeper.refill()) != LONG_REST:
                proved.append((prover.call_args.args[1], rest == 0))
            return proved

        monkeypatch.setattr(keeper.prover, "call", prover := AsyncMock(return_value=["draw"]))
        await fill()
        assert (len(keeper.deals["spider"]), len(keeper.deals["klondike"])) == (11, 30)
        for player in range(10):
            keeper.take("spider", f"player {player}")
        assert await fill() == [("spider", True)] * 4 + [("spider", False)] * 16

        club.clock.now += 3_600_000
        for _ in range(10):
            keeper.take("spider", "a regular")
            club.clock.now += 60_000
        assert await fill() == []


def test_a_line_that_the_rules_refuse_proves_nothing(monkeypatch):
    monkeypatch.setattr(EXPERTS["klondike"], "prove", lambda deal: ["draw"])
    with pytest.raises(AssertionError, match="doesn't win"):
        proved_line("klondike", tuple(WINS["klondike"]["deal"].split()))


async def test_a_player_is_forgotten_once_their_deals_are_forgiven():
    reserve = Reserve(clock := FakeClock(), 10, 10)
    for _ in range(10):
        reserve.add("klondike", "deal", "solution")
    for player in ("ada", "bo", "bo"):
        reserve.take("klondike", player)
    clock.now += FORGIVEN_EVERY_MS + 1
    reserve.take("klondike", "cy")
    assert [player for _, player in reserve._forgiven_at] == ["bo", "cy"]
