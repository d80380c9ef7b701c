"""One gallery on two servers."""

from tests.server.test_gallery import QUIET, shows
from tests.support.cases import WIN


async def test_calls_reactions_and_the_players_presence_are_counted_across_servers(
    service, east, west
):
    ada, bo, cy = await east.player(), await east.player(), await west.player()
    game, move = await ada.start(WIN), WIN["moves"][0]
    await bo.ok("gallery.watch", game=game)
    await bo.ok("gallery.call", game=game, seq=1, move=move)
    await bo.ok("gallery.react", game=game, reaction="think")

    await cy.ok("watch", game=game)
    await cy.ok("gallery.watch", game=game)
    await shows(cy, calls={move: 1}, reactions=QUIET | {"think": 1})
    await cy.ok("gallery.call", game=game, seq=1, move="draw")
    await (await west.player(token=bo.token)).ok("gallery.call", game=game, seq=1, move="draw")
    await cy.ok("gallery.react", game=game, reaction="think")
    for fan in (bo, cy):
        await shows(fan, calls={"draw": 2}, reactions=QUIET | {"think": 2})

    service.redis_says("CLIENT", "KILL", "TYPE", "pubsub")
    await ada.play(game, [move])
    await cy.ok("gallery.call", game=game, seq=2, move="draw")
    await shows(bo, seq=2, calls={"draw": 1})

    await cy.push("crowd", lambda crowd: crowd["present"])
    cy.frames.clear()
    await ada.socket.close()
    await cy.push("crowd", lambda crowd: not crowd["present"])
