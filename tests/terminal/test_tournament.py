"""A tournament's page, for its host and for a member."""

import pytest

from kibitz_client.terminal import race as race_page
from kibitz_client.terminal.lobby import LobbyPage
from kibitz_client.terminal.tournament import TournamentPage
from tests.support.cases import WIN
from tests.support.process import until
from tests.terminal.seat import seat


@pytest.fixture(autouse=True)
def no_lingering(monkeypatch):
    monkeypatch.setattr(race_page, "LINGER_SECONDS", 0.01)


async def join(club, tournament, name):
    client = await club.client(name=name)
    await (live := await client.tournament(tournament.id)).join()
    return client, live


async def test_a_host_runs_an_evening_and_plays_in_it(club):
    await club.stock(count=3)
    async with seat(await club.client(name="Ada"), LobbyPage()) as host:
        await host.press("end", "up", "enter", "[", "/", "]", "enter")
        await host.sees("Press a to add a round")
        cup = host.page.live
        await host.press("j")
        await host.sees("1 member")
        _, absent = await join(club, cup, "[/b][red]Bo")
        _, troll = await join(club, cup, "Troll")
        await absent.close()
        await host.sees("[/b][red]Bo", "away", "Troll")
        place = [row.player.name for row in host.page.standings.listed].index("Troll")
        await host.press(*["down"] * place, "x", "y", "k", "a", "enter")
        await host.sees("Locked, 2 members", "waits for the host", "s to start round 1")
        await until(lambda: troll.barred)
        await host.press("s", "s")
        await host.sees("Round 1", "Get ready")
        await club.set_time(host.page.live.state.starts_at)
        await host.sees("Time left")
        await host.play("draw")
        await host.press("escape")
        await host.sees("Table")
        await host.press("t")
        await host.sees("e End")
        await host.press("e", "y")
        await host.sees("R1")
        await host.press("f", "y")
        await host.sees("1 · 2 points", "You finished number 1 of 2")


async def test_a_member_is_offered_a_window_and_called_to_a_live_round(club):
    cup = await (await club.client()).create_tournament("League")
    ada, _ = await join(club, cup, "Ada")
    window = await cup.add_round(deal=WIN["deal"], closes_at=club.clock.now + 3_600_000)
    async with seat(ada, LobbyPage()) as player:
        await player.sees("Your tournaments", "Round 1 is open until")
        await player.press("home", "enter")
        await player.sees("Press p to play")
        assert await window.standing() is None and not window.state.entrants
        await player.press("p", "p")
        await player.sees("Time left")
        await player.play("draw")
        await window.end()
        await player.sees("R1", "with 1 point")
        await player.press("escape")

        race = await cup.add_round(deal=WIN["deal"])
        await race.start()
        await player.sees("F2: your race starts")
        await player.press("f2")
        await club.set_time(race.state.starts_at)
        await player.sees("Time left")
        await cup.remove(ada.player.id)
        await player.sees("removed you")
        assert "Rematch" not in player.text()


async def test_a_series_is_checked_in_the_form_and_a_long_one_shows_its_present(club):
    await club.stock(count=14)
    cup = await (host := await club.client()).create_tournament("League")
    async with seat(host, TournamentPage(cup)) as ada:
        await ada.press("a")
        await ada.sees("Add the round")
        ada.page.query_one("#until").focus().value = "+1h"
        for every in ("week", "day"):
            ada.page.query_one("#every").value = every
            ada.page.query_one("#count").value = "14" if every == "week" else "12"
            await ada.press("enter")
            await ada.sees("Only 13 of the 14" if every == "week" else "open until")
        await until(lambda: len(cup.state.rounds) == 12)
        for race in cup.state.rounds[1:10]:  # A window that the clock skips would open late.
            await club.set_time(race.starts_at)
        await ada.sees("R9", "10 Klondike")
