"""The machine's clock steps, and the server's doesn't."""

from structlog.testing import capture_logs

from kibitz_server.clock import LASTS_MS, SteadyClock
from kibitz_server.games.cache import IDLE_SECONDS
from tests.races.conftest import Races
from tests.support.cases import WIN
from tests.support.club import FakeClock, LocalClub

DAY, MOVES = 86_400_000, WIN["moves"]


class Machine(SteadyClock):
    """A server's clock on a machine whose own two are the test's to move."""

    def __init__(self):
        self.wall, self.steady = FakeClock(), FakeClock("1970-01-02T00:00Z")
        super().__init__(self.wall, self.steady)

    async def step(self, ms):
        self.wall.now += ms
        await self.tick()

    async def wait(self, club, ms):
        self.steady.now += ms
        await self.step(ms)
        await club.inside.scheduler.tick()


async def running(club, machine, *entrants):
    race = await Races(club).open(*entrants)
    await entrants[0].ok("race.start", race=race)
    await machine.wait(club, 10_000)
    return race, [(await one.push("event"))["game"] for one in entrants]


async def test_a_step_back_gives_no_one_a_better_time_even_once_it_is_followed(sqlite_url):
    async with LocalClub(sqlite_url, machine := Machine()) as club:
        entrants = [await club.player(name=name) for name in ("Ada", "Bo", "Cy")]
        race, games = await running(club, machine, *entrants)
        with capture_logs() as logged:
            for entrant, game, ms in zip(entrants, games, (46_000, 3000, LASTS_MS), strict=True):
                await machine.wait(club, ms)
                await entrant.play(game, MOVES)
                await machine.step(-60_000 * (ms == 46_000))
        assert machine() == machine.wall()
        times = [
            (one["player"]["name"], one["elapsed_ms"])
            for one in (await Races(club).get(race))["standings"]
        ]
        assert times == [("Ada", 46_000), ("Bo", 49_000), ("Cy", 49_000 + LASTS_MS)]
        said = [(one.get("ahead_seconds"), one.get("step_seconds")) for one in logged]
        assert said == [(-60, None), (None, -60)]


async def test_a_day_ahead_for_a_moment_is_ignored_and_for_good_is_followed(sqlite_url):
    async with LocalClub(sqlite_url, machine := Machine()) as club:
        race, _ = await Races(club).enter_daily(await club.player())
        for _ in range(3):
            await machine.step(DAY)
            await machine.wait(club, LASTS_MS - 1)
            await machine.step(-DAY)
        assert (await club.json(f"/api/races/{race}"))["reveal"] is None
        await machine.step(DAY)
        await machine.wait(club, LASTS_MS)
        assert (await club.json(f"/api/races/{race}"))["reveal"] is None, "a game is still in play"
        await machine.wait(club, 30 * 60_000)
        assert (await club.json(f"/api/races/{race}"))["reveal"]


async def test_a_games_time_goes_on_after_a_restart_with_the_clock_set_back(club):
    ada = await club.player()
    game = await ada.start(WIN)
    club.clock.now -= DAY
    await club.restart()
    ada = await club.player(token=ada.token)
    await ada.ok("watch", game=game)
    club.clock.now += 5000
    await ada.ok("resign", game=game)
    assert ada.events(game)[-1]["elapsed_ms"] == 5000


async def test_a_step_back_gives_no_time_to_an_entrant_who_is_away(sqlite_url):
    async with LocalClub(sqlite_url, machine := Machine()) as club:
        race, games = await running(club, machine, ada := await club.player(), await club.player())
        await club.restart()  # Now neither game is in memory.
        cache = club.inside.game_cache
        await machine.step(-3_600_000)
        await machine.wait(club, LASTS_MS)
        await machine.wait(club, 600_000)
        for table in cache.games.values():
            table.used -= 2 * IDLE_SECONDS
        await cache.sweep()
        await (await club.player(token=ada.token)).play(games[0], MOVES)
        await machine.wait(club, 300_000)
        await cache.sweep()
        found = await Races(club).get(race)
        results = [(one["outcome"], one["elapsed_ms"]) for one in found["standings"]]
        assert results == [("won", LASTS_MS + 600_000), ("timeout", 900_000)]
        assert found["state"] == "finished"


async def test_a_step_forward_adds_to_no_games_time_in_memory_or_out(any_database_url):
    async with LocalClub(any_database_url, machine := Machine()) as club:
        entrants = [await club.player(name=name) for name in ("Ada", "Bo", "Cy")]
        race, games = await running(club, machine, *entrants)
        ended_early, (stopped,) = await running(club, machine, host := await club.player())
        solo = await host.start(WIN)
        await club.restart()  # Now no game is in memory.
        ada, bo, _, host = [await club.player(token=one.token) for one in (*entrants, host)]
        await ada.ok("watch", game=games[0])
        await machine.step(3_600_000)
        await machine.wait(club, LASTS_MS)
        assert machine() == machine.wall()
        assert await club.inside.scheduler.tick() >= 0.5, "nothing is due"
        await ada.play(games[0], MOVES)
        await machine.wait(club, 5000)
        await bo.play(games[1], MOVES)
        await host.ok("race.end", race=ended_early)
        await host.ok("resign", game=solo)
        for game, outcome in ((stopped, "stopped"), (solo, "resigned")):
            ended = (await club.json(f"/api/games/{game}"))["game"]
            assert (ended["outcome"], ended["elapsed_ms"]) == (outcome, 35_000)

        async def results():
            standings = (await Races(club).get(race))["standings"]
            return [(one["outcome"], one["elapsed_ms"]) for one in standings]

        await machine.wait(club, 900_000 - 45_000)
        assert await results() == [("won", 40_000), ("won", 45_000), (None, None)]
        await machine.wait(club, 1)
        assert (await results())[2] == ("timeout", 900_000)


async def test_a_wrong_clock_that_is_put_right_changes_no_games_time(sqlite_url):
    async with LocalClub(sqlite_url, machine := Machine()) as club:
        ada = await club.player()
        for way in (1, -1):
            games = [await ada.start(WIN)]
            for step in (way * DAY, -way * DAY):
                await machine.step(step)
                await machine.wait(club, LASTS_MS)
                games.append(await ada.start(WIN))
            for game in games:
                await ada.ok("resign", game=game)
            times = [ada.events(game)[-1]["elapsed_ms"] for game in games]
            assert times == [2 * LASTS_MS, LASTS_MS, 0]


async def test_a_game_dealt_while_the_clock_is_behind_outlasts_its_being_put_right(sqlite_url):
    async with LocalClub(sqlite_url, machine := Machine()) as club:
        await machine.step(-DAY)
        await machine.wait(club, LASTS_MS)
        race, games = await running(club, machine, ada := await club.player())
        await club.restart()  # Now the game isn't in memory.
        await machine.step(DAY)
        await machine.wait(club, LASTS_MS)
        (standing,) = (await Races(club).get(race))["standings"]
        assert standing["outcome"] is None
        await (await club.player(token=ada.token)).play(games[0], MOVES)
        (standing,) = (await Races(club).get(race))["standings"]
        assert (standing["outcome"], standing["elapsed_ms"]) == ("won", LASTS_MS)


async def test_a_timed_game_stays_in_memory_while_only_that_knows_its_time(sqlite_url):
    async with LocalClub(sqlite_url, machine := Machine()) as club:
        _, (game,) = await running(club, machine, ada := await club.player())
        await ada.ok("unwatch", game=game)
        for step in (-300_000, 300_000):  # The first repeats the instant at which it began.
            await machine.step(step)
            await machine.wait(club, LASTS_MS)
            await machine.wait(club, 350_000)
        club.inside.game_cache.games[game].used -= 2 * IDLE_SECONDS
        await club.inside.game_cache.sweep()
        await ada.play(game, MOVES)
        elapsed_ms = (await club.json(f"/api/games/{game}", ada.token))["game"]["elapsed_ms"]
        assert elapsed_ms == 2 * LASTS_MS + 700_000
