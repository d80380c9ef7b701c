"""What the server gives for showing a race: which one to show, its odds, and why somebody leads."""

from kibitz_games.catalogue import EXPERTS
from kibitz_server.lobby.replays import RECENT_MS
from tests.races.conftest import Races
from tests.support.cases import WIN, WINS


async def test_the_lobby_features_the_closest_race_whose_boards_are_open(club):
    races, fan = Races(club), await club.visitor()

    async def race_at(*counts, **terms):
        players = [await club.player() for _ in counts]
        race, games = await races.running(*players, countdown_ms=1000, **terms)
        for player, game, count in zip(players, games, counts, strict=True):
            await player.play(game, WIN["moves"][:count])
        return race

    async def featured():
        return (await fan.ok("lobby.watch"))["featured_race"]

    await race_at(30, 30)
    await race_at(30, 30, boards="open", audience="link")
    await race_at(30, boards="open")
    await race_at(len(WIN["moves"]) - 1, 1, boards="open")
    assert await featured() is None
    near = await race_at(30, 1, boards="open")
    assert await featured() == near
    level = await race_at(30, 30, 1, boards="open")
    assert await featured() == level
    assert {game["race"] for game in fan.frames[-1]["games"]} >= {near, level}


async def test_the_lobby_has_the_figure_that_ranks(club):
    ada, case = await club.player(), WINS["spider-1suit"]
    await ada.play(game := await ada.start(case), case["moves"][:10])
    (listed,) = (await ada.ok("lobby.watch"))["games"]
    splits = await club.json(f"/api/games/{game}/splits")
    assert listed["progress"] == splits["progress"][-1]["progress"] > listed["home"]


async def test_replays_are_public_races_that_two_contested_the_closest_first(any_club):
    club, races = any_club, Races(any_club)

    async def finished(*seconds, bot=False, **terms):
        """Each entrant wins after so long, or with None makes no move."""
        players = [await club.player(bot=bot) for _ in seconds]
        race, games = await races.running(*players, **terms)
        began = club.clock.now
        for player, game, wait in zip(players, games, seconds, strict=True):
            if wait:
                club.clock.now = began + 1000 * wait
                await player.play(game, WIN["moves"])
            else:
                await player.ok("resign", game=game)
        assert (await races.get(race))["state"] == "finished"
        return race

    close, wide = await finished(200, 201, 800), await finished(200, 400)
    of_bots = await finished(200, 200, bot=True)
    await finished(200, 200, audience="link")
    await finished(200, None)
    await club.inside.ranker.tick()
    client = await club.client(guest=True)
    assert [race.id for race in await client.replays()] == [close, wide, of_bots]
    club.clock.now += RECENT_MS
    assert await client.replays() == []


async def test_the_odds_of_each_event_are_the_gallerys(club):
    ada, fan = await club.player(), await club.visitor()
    case = WINS["spider-1suit"]
    game, shown = await ada.start(case), []
    for seq, move in enumerate([*case["moves"][:6], None], 1):
        shown.append((await fan.ok("gallery.watch", game=game))["gallery"]["odds"])
        await (ada.play(game, [move], seq) if move else ada.ok("undo", game=game, seq=seq))
    shown.append((await fan.ok("gallery.watch", game=game))["gallery"]["odds"])
    assert await (await club.client(guest=True)).odds(game) == shown


async def test_odds_are_as_sealed_as_the_gallery(club):
    ada, bo = await club.player(), await club.player()
    race, (game, _) = await Races(club).running(ada, bo)
    path = f"/api/games/{game}/odds"
    for viewer, code in ((None, "sealed"), (bo.token, "sealed"), (ada.token, "forbidden")):
        assert (await club.get(path, viewer)).json["code"] == code
    await ada.ok("race.end", race=race)
    assert len((await club.json(path))["odds"]) == 2
    await club.json(f"/api/games/{await ada.start(WIN, audience='nobody')}/odds", status=404)


async def test_a_standing_shows_the_time_that_breaks_a_tie(any_club):
    club, ada, bo = any_club, await any_club.player(), await any_club.player()
    race, games = await (races := Races(club)).running(ada, bo)
    for player, game in reversed(list(zip((ada, bo), games, strict=True))):
        club.clock.now += 5000
        await player.play(game, WIN["moves"][:30])
    for _running_then_stored in range(2):
        standings = (await races.get(race))["standings"]
        assert [(one["rank"], one["reached_ms"]) for one in standings] == [(1, 5000), (2, 10_000)]
        await ada.ok("race.end", race=race)
        await club.inside.ranker.tick()


def test_a_variant_names_the_figure_that_ranks_it():
    for expert in EXPERTS.values():
        assert expert.rules.variant.progress.unusual != expert.rules.progress_is_home
