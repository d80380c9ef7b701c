"""Actions that the board doesn't show yet, on a link that has gone quiet."""

from contextlib import asynccontextmanager

from kibitz_client.terminal.play import PlayPage
from tests.support.process import until
from tests.support.relay import Relay
from tests.terminal.seat import seat


@asynccontextmanager
async def quiet_table(club):
    """FreeCell's first deal, on a link that swallows what the player sends until it is cut."""
    async with Relay(club.url) as relay:
        ada = await club.client(relay.url)
        live = await ada.start("freecell", number=1)
        async with seat(ada, PlayPage(live)) as player:
            relay.open.clear()  # Any new connection would end the fault.
            relay.fault = "mute"
            yield player, live, relay


async def test_keys_that_wait_for_the_server_are_counted(club):
    async with quiet_table(club) as (player, live, relay):
        player.type_ahead(["t1-c1", "t2-c2"])
        await until(lambda: relay.swallowed)
        relay.cut()
        await player.sees("waiting for the server, with 2 more keys behind it.")
        relay.open.set()
        await until(lambda: live.state.moves == 2)
        await player.sees("Press a pile's key")


async def test_keys_that_are_dropped_with_a_refused_move_are_counted(club):
    async with quiet_table(club) as (player, live, relay):
        player.type_ahead(["t1-t2", "t2-c2"])
        await player.sees("2 more keys")
        relay.cut()
        relay.open.set()
        await player.sees("Dropped with it: 2 keys.")
        assert live.state.moves == 0


async def test_a_drag_that_is_made_again_moves_no_other_card(club):
    async with quiet_table(club) as (player, live, relay):
        for cell in ("c1", "c2"):
            await player.pilot.mouse_down(offset=player.spot("t1"))
            await player.pilot.hover(offset=player.spot(cell))
            await player.pilot.mouse_up(offset=player.spot(cell))
        relay.cut()
        relay.open.set()
        await player.sees("The 6♠ had moved, so that wasn't played.")
        assert live.state.moves == 1
