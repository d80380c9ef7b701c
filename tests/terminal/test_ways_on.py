import pytest

from kibitz_client import KibitzError
from kibitz_client.terminal.lobby import LobbyPage
from kibitz_client.terminal.play import PlayPage
from kibitz_client.terminal.race import RacePage
from kibitz_client.terminal.replay import ReplayPage
from tests.client.backups import back_up
from tests.client.positions import before_a_lift, out_of_hints
from tests.support.cases import WIN
from tests.support.process import until
from tests.support.relay import Relay
from tests.terminal.seat import seat


async def test_a_null_hint_offers_the_ways_on(ada):
    live = await out_of_hints(ada)
    dealt = (await ada.record(live.id)).events[0]
    async with seat(ada, PlayPage(live)) as player:
        await player.press("h")
        await player.sees("No way forward was found. Undo (u), play the same deal again (o)", "(n)")
        await player.press("o", "y")
        await until(lambda: getattr(player.page, "live", live) is not live)
        assert (player.page.game.piles, live.state.outcome) == (dealt.piles, "resigned")


async def test_lockout_explains_a_choice_and_a_card_on_the_one_it_lifts_lifts(ada):
    live, lift, slot = await before_a_lift(ada)
    seq = live.state.seq
    async with seat(ada, PlayPage(live)) as player:
        keys, glossary = player.page.keys, player.page.variant.glossary
        key = keys[lift.partition("-")[2]]
        await player.sees(glossary["hand"].label, f"{key} (lift)", glossary["lift"].text[:12])
        await player.press(keys[slot])
        assert (await anext(live.events(seq))).move == lift


async def test_a_game_that_is_set_back_goes_on_even_from_its_end(club):
    ada = await club.client()
    live = await ada.start(deal=WIN["deal"])
    restore = await back_up(club)
    async with seat(ada, PlayPage(live)) as player:
        await player.press("space", "r", "y")
        await player.sees("Resigned after")
        await restore()
        await player.sees("The game was set back", "online", "u Undo")
        await player.play(WIN["moves"][0])
        await until(lambda: player.page.game == live.state)
        assert live.state.moves == 1


async def test_a_race_that_is_set_back_to_before_its_deal_is_dealt_again(club):
    ada = await club.client()
    race = await ada.create_race(deal=WIN["deal"])
    await race.join()
    restore = await back_up(club)
    async with seat(ada, RacePage(race)) as player:
        for restored in (False, True):
            await player.sees("press s to start", "online")
            await player.press("s")
            await player.sees("Get ready")
            await club.set_time(club.clock.now + 10_000)
            await player.sees("Time left")
            await player.play("draw")
            if not restored:
                await restore()


async def test_a_terminal_that_is_signed_out_says_so_on_any_page(club):
    ada = await club.client()
    record = await ada.record((await ada.start()).id)
    async with seat(ada, ReplayPage(record)) as viewer:
        await (await club.client(token=ada.token)).replace_token()
        await until(lambda: viewer.app._failure)
    with pytest.raises(KibitzError, match=r"signed out.*kibitz login CODE"):
        viewer.app.check_exit()


async def test_the_lobby_leads_to_every_unfinished_game(club):
    ada = await club.client()
    for variant in ("lockout", *["freecell"] * 4):
        club.clock.now += 1000
        await (await ada.start(variant)).close()
    async with seat(ada, LobbyPage()) as player:
        await player.sees("Unfinished")
        await player.press("end")
        await player.sees("Earlier games…")
        await player.press("enter")
        await until(lambda: "Earlier games…" not in player.text())
        await player.press("end", "enter")
        await player.sees("Lockout · ", "Hint")


async def test_a_key_pressed_twice_on_a_slow_link_deals_once(club):
    async with Relay(club.url) as relay:
        ada = await club.client(relay.url)

        def starts():
            return [one.frame for one in ada._link._pending.values() if b'"start"' in one.frame]

        live = await ada.start()
        await live.resign()
        async with seat(ada, PlayPage(live)) as player:
            relay.open.clear()
            relay.cut()
            await player.press("n")
            await player.sees("Dealing…")
            first = starts()
            await player.press("n")
            assert len(first) == 1 and starts() == first
            relay.open.set()
            await player.sees("u Undo")
        assert len(await ada.games_of(ada.player.id)) == 2


async def test_a_visitor_chooses_who_may_watch_and_another_device_changes_it(club):
    ada = await club.client(guest=True)
    async with seat(ada, LobbyPage()) as player:
        await player.press("a")
        await player.sees("Who may watch your new games?")
        await player.press("down", "enter")
        await player.sees("Watched only by link")
        phone = await club.client(token=ada.token)
        assert (await phone.preferences()).audience == "link"
        await phone.preferences(audience="nobody")
        await player.press("enter")
        await player.sees("Enter chooses")
        await player.press("enter")
        await player.sees("u Undo")
        assert player.page.game.audience == "nobody"
        await player.press("escape")
        await player.sees("Private: nobody watches")
