"""Moves made while the link is down."""

import pytest
from playwright.async_api import expect

from tests.browser.visitor import Gate
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def go_offline(visitor, gate):
    await gate.cut(shut=True)
    await visitor.reads("Reconnecting")


async def come_back(visitor, gate):
    gate.shut = False
    await visitor.read_clock()


@pytest.fixture
def offline(table):
    """A player whose link went, and who then made two moves."""

    async def offline(**options):
        gate = Gate()
        ada, game = await table(WIN, before=gate.install, **options)
        await go_offline(ada, gate)
        await ada.play("t3-f4")
        await ada.play("draw")
        await ada.reads("2 moves waiting to be sent", within=".prompt")
        return ada, game, gate

    return offline


@pytest.mark.parametrize("opened", ["the table", "another page"])
async def test_they_are_kept_over_a_reload_and_sent_once(offline, opened):
    ada, game, gate = await offline()
    await ada.page.goto("/static/icon.svg")
    gate.shut = False
    await ada.open(f"/game/{game.id}" if opened == "the table" else "/me")
    await until(lambda: game.state.moves == 2)
    await ada.page.wait_for_function("() => !localStorage['kibitz.unsent']")
    await ada.open(f"/game/{game.id}")
    await ada.sees(game.state.piles)
    assert game.state.seq == 3


async def test_a_second_tab_may_send_them_too_and_they_are_played_once(offline):
    ada, game, gate = await offline()
    await ada.another_tab(f"/game/{game.id}")
    await until(lambda: game.state.moves == 2)
    await ada.page.bring_to_front()
    await come_back(ada, gate)
    await ada.settled()
    await ada.sees(game.state.piles)
    await expect(ada.page.locator(".prompt")).to_be_empty()
    await ada.play("t3-f4")
    await until(lambda: game.state.home == 2)
    assert game.state.seq == 4


async def test_play_goes_on_without_a_part_that_could_not_be_fetched(table):
    def before(page):
        return page.route("**/table/result.js", lambda route: route.abort(), times=1)

    ada, game = await table(WIN, before=before)
    await until(lambda: ada.errors)
    await ada.play("t3-f4")
    await until(lambda: game.state.moves == 1)
    await game.resign()
    await ada.reads("Resigned after 1 move")
    ada.excuse_lost_link()


async def test_they_are_kept_on_leaving_the_table_and_shown_on_coming_back(visit, player):
    gate, ada = Gate(), await player()
    game = await ada.start(deal=WIN["deal"])
    phone = await visit(None, ada, phone=True, tamper=True)
    await gate.install(phone.page)
    await phone.open("/")
    await phone.page.locator(f'a[href="/game/{game.id}"]', has_text="Continue").click()
    await phone.seated()
    await go_offline(phone, gate)
    await phone.play("t3-f4")
    shown = await phone.piles()
    await phone.link("Kibitz home").click()
    await phone.page.go_back()
    await phone.sees(shown)
    await phone.reads("1 move waiting", within=".prompt")
    await phone.link("Kibitz home").click()
    await come_back(phone, gate)
    await until(lambda: game.state.home == 1)


async def test_a_tap_explains_itself_and_a_plainly_illegal_drag_goes_back(offline):
    ada, game, gate = await offline(phone=True)
    shown = await ada.piles()
    await ada.tap("t1")
    await ada.reads("Offline, a tap can't tell where a card goes.", within=".prompt")
    for source, target, reason in (
        ("t1", "t7", "isn't allowed"),
        ("waste", "t7", "turns up when the connection is back"),
        ("t1", "stock", "isn't allowed"),
    ):
        await ada.drag(source, target)
        await ada.reads(reason, within=".prompt")
        assert await ada.piles() == shown
    await come_back(ada, gate)
    await ada.settled()
    await until(lambda: game.state.moves == 2)
    await expect(ada.page.locator(".prompt")).not_to_contain_text("waiting")


async def test_a_slow_answer_is_shown_as_waiting_and_a_tap_behind_it_is_not_lost_silently(table):
    gate = Gate()
    ada, game = await table(WIN, before=gate.install)
    gate.hold()
    await ada.play("t3-f4")
    await ada.reads("1 move waiting for the server", within=".prompt")
    await ada.tap("t3")
    await ada.play("draw")
    await gate.cut()
    await until(lambda: game.state.moves == 2)
    await ada.sees(game.state.piles)
    await ada.reads("The connection went before your last tap could be played.")


@pytest.mark.parametrize("reloaded", [False, True])
async def test_moves_that_miss_the_deadline_are_said_to_have(visit, sqlite_url, reloaded):
    async with LocalClub(sqlite_url) as club:
        await club.stock(count=2)
        gate, player = Gate(), await club.client()
        game = await (await player.daily()).game()
        ada = await visit(None, player, base_url=club.url)
        await gate.install(ada.page)
        await ada.open(f"/game/{game.id}")
        await ada.seated()
        await go_offline(ada, gate)
        await ada.play("t3-f4")
        await ada.play("draw")
        await club.set_time(game.state.deadline + 1)
        if reloaded:
            await ada.page.goto("/static/icon.svg")
            gate.shut = False
            await ada.open(f"/game/{game.id}")
        else:
            await come_back(ada, gate)
        await ada.reads("The game ended before your last 2 moves reached the server.")
        await ada.reads("Out of time")
        await ada.leave()
