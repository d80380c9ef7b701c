"""The pictures of the browser. Each function stages one at a new club, and gives it as a PNG."""

from playwright.async_api import expect

from tests.support.cases import cases
from tests.support.days import Days

from . import staging
from .staging import DEALS, MOVE_MS

LOCKOUT, LOCKOUT_MOVES = cases("lockout-wins")[17], 36
"""After these moves, the card in the hand can be lifted or go to a penalty pile."""
LOST = cases("klondike-reviews")[3]


async def _busy_club(club):
    """A daily with some winners, and a game to feature. Gives a player who has done neither."""
    newcomer, featured, *winners = await staging.players(club, 9)
    await staging.win_daily(club, winners)
    await staging.watch(club, await staging.game_under_way(club, featured, DEALS[2], 40), 3)
    return newcomer


async def _shoot_home(camera, visitor):
    await visitor.reads("7 players")
    await visitor.reads("40 moves", within=".feature")
    return await camera.shoot(visitor)


async def _shoot_table(camera, visitor, *words):
    await visitor.seated()
    for one in words:
        await visitor.reads(one)
    return await camera.shoot(visitor)


async def home(club, camera):
    await _busy_club(club)
    return await _shoot_home(camera, await camera.open("/", size=(1280, 632)))


async def phones(club, camera):
    """The home page, Klondike, a choice in Lockout, and a daily's result."""
    player = await _busy_club(club)
    pictures = [await _shoot_home(camera, await camera.open_phone("/"))]
    for case, moves, words in (DEALS[1], 30, "Klondike"), (LOCKOUT, LOCKOUT_MOVES, "Lift:"):
        game = await staging.game_under_way(club, player, case, moves)
        await staging.watch(club, game, 2)
        visitor = await camera.open_phone(f"/game/{game}", player)
        pictures.append(await _shoot_table(camera, visitor, words))

    days = Days(club)
    game = await days.enter(player)
    visitor = await camera.open_phone(f"/game/{game}", player)
    await visitor.seated()
    await days.finish(player, game, pace_ms=4230)
    await visitor.read_clock()
    pictures.append(await _shoot_table(camera, visitor, "2nd of 8", "Share"))
    return await camera.phones_in_a_row(pictures)


async def race(club, camera):
    _, player, game = await staging.race_under_way(club, DEALS[3], [58, 66, 47, 43, 37, 31])
    return await _shoot_table(camera, await camera.open(f"/game/{game}", player), "6 players")


async def review(club, camera):
    (player,) = await staging.players(club, 1)
    game = await player.start(LOST)
    for seq, move in enumerate(LOST["moves"], 1):
        club.clock.now += MOVE_MS
        await player.play(game, [move], seq)
    await player.ok("resign", game=game)
    visitor = await camera.open(f"/game/{game}?review", player)
    await visitor.reads(f"Lost at move {LOST['losing_move']}")
    return await camera.shoot(visitor)


async def screen(club, camera):
    """A tournament's round. The lead changes while the screen is open, so that it has news."""
    members = await staging.players(club, 8)
    host = members[0]
    cup = (await host.ok("tournament.create", title="Saturday club night"))["tournament"]["id"]
    for member in members:
        await member.ok("tournament.join", tournament=cup)

    case, moves = DEALS[3], [54, 47, 43, 40, 37, 34, 30, 27]
    await club.stock(case, count=staging.SPARE_DEALS)
    added = await host.ok("tournament.round", tournament=cup, variant="klondike", boards="open")
    games = await staging.start(club, added["race"]["id"], members)
    club.clock.now += 65 * MOVE_MS
    for member, game, count in zip(members, games, moves, strict=True):
        await member.play(game, case["moves"][:count])
    visitor = await camera.open(f"/tournament/{cup}/screen")
    await expect(visitor.page.locator(".board")).to_have_count(4)
    await members[1].play(games[1], case["moves"][moves[1] : 61], moves[1] + 1)
    await visitor.reads("takes the lead", within=".screen-news")
    await expect(visitor.page.get_by_role("navigation", name="Screen")).to_have_css("opacity", "0")
    return await camera.shoot(visitor)
