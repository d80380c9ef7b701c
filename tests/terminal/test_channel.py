"""A player's channel in the full screen."""

from kibitz_client.shared import channel as tuning
from kibitz_client.terminal import channel
from kibitz_client.terminal.app import first_page
from tests.support.cases import WIN
from tests.terminal.seat import seat


async def test_a_channel_goes_from_game_to_game(club, monkeypatch):
    monkeypatch.setattr(channel, "LINGER_SECONDS", 0)
    monkeypatch.setattr(channel, "GLANCE_SECONDS", 0.02)
    monkeypatch.setattr(tuning, "POLL_SECONDS", 0.1)
    monkeypatch.setattr(tuning, "ENDING_SECONDS", 60)
    bo, guest = await club.client(name="[/b]Bo"), await club.client(guest=True)
    async with seat(guest, await first_page(guest, bo.player)) as viewer:
        await viewer.sees("[/b]Bo isn't playing in public now")
        first = await bo.start(deal=WIN["deal"])
        await viewer.sees("Channel · [/b]Bo · Klondike", "Watching [/b]Bo live")
        await club.restart()
        await first.play("draw")
        await viewer.sees("Moves            1")
        await first.resign()
        await viewer.sees("Waiting for their next game", "Resigned after")

        race = await bo.create_race(deal=WIN["deal"], boards="sealed")
        await race.join()
        await race.start()
        await club.set_time(race.state.starts_at)
        sealed = await race.game()
        await viewer.sees("is playing in a race", "This game is sealed", "0 cards home")
        while not sealed.state.home:
            await sealed.play(WIN["moves"][sealed.state.moves])
        await viewer.sees("1 card home")
        await sealed.resign()

        await bo.start("freecell")
        await viewer.sees("Channel · [/b]Bo · FreeCell")
        viewer.app.simulate_key("escape")
        await viewer.sees("★ [/b]Bo · FreeCell")  # The lobby's preview.
