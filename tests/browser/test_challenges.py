"""Beat my time: the link, the invitation, the pace beside the cards, and both results."""

import re

import pytest
from playwright.async_api import expect

from tests.browser import test_duels
from tests.browser.test_duels import let_pass, rival_bar
from tests.races.conftest import Races
from tests.support.cases import DEAD, WIN

pytestmark = pytest.mark.asyncio(loop_scope="module")

club = test_duels.club


async def shared_link(visitor, button):
    await visitor.button(button).click()
    return (await visitor.page.get_by_label("Line to share").input_value()).split()[-1]


async def game_at(club, visitor):
    """Another connection of the visitor's, and the game on their table."""
    await visitor.seated()
    peer = await club.player(token=await visitor.page.evaluate("localStorage['kibitz.token']"))
    address = visitor.page.url.rpartition("/")[2]
    return peer, (await club.json(f"/api/games/{address}", peer.token))["game"]


def results(visitor, row):
    table = visitor.page.get_by_role("table", name="Both results")
    return table.get_by_role("row", name=row).get_by_role("cell")


async def test_a_newcomer_races_a_private_win_and_sends_it_back(club, browse):
    sender = await club.player(name="<i>Ada</i>")
    sent = await sender.start(WIN, audience="nobody", undo=False)
    ada = await browse(f"/game/{sent}", sender)
    await club.set_time(club.clock.now + 60_000)
    seq = await sender.play(sent, WIN["moves"][:2])
    await club.set_time(club.clock.now + 60_000)
    await sender.play(sent, WIN["moves"][2:], seq)
    link = await shared_link(ada, "Challenge")
    await ada.reads("This game is private, but anyone who has the link", within="dialog")

    bo = await browse(link, phone=True)
    await bo.reads("Beat <i>Ada</i> at Klondike", within="h1")
    await bo.reads("The time to beat is 2:00.0.")
    await expect(bo.page.locator("[data-card], .face")).to_have_count(0)
    await bo.button("Play this deal").dblclick()
    friend, game = await game_at(club, bo)
    assert (game["audience"], game["custom"], game["undo"]) == ("nobody", True, False)
    assert bo.page.url == f"{club.url}/game/{game['id']}"
    listed = await club.json(f"/api/players/{friend.player['id']}/games", friend.token)
    assert len(listed["games"]) == 1
    await expect(rival_bar(bo)).to_have_attribute("aria-valuenow", "0")
    await let_pass(club, bo, 61_000)
    await expect(rival_bar(bo)).to_have_attribute("aria-valuenow", "2")

    await bo.open(link)
    await expect(bo.link("Continue your game")).to_be_visible()
    await bo.link("Kibitz home").click()
    await bo.link("Continue Klondike (0 moves)").click()
    await expect(rival_bar(bo)).to_have_attribute("aria-valuenow", "2")
    await friend.play(game["id"], WIN["moves"])
    await bo.reads("You did better!", within=".notice h2")
    await expect(results(bo, "Time")).to_have_text(["1:01.0", "2:00.0"])
    await expect(bo.link("Replay")).to_be_in_viewport(ratio=1)
    back = await shared_link(bo, "Send it back")
    assert f"/beat/{game['id']}?key=" in back
    assert link.partition("key=")[2] not in back

    await bo.page.reload()
    await bo.button("Result").click()
    await expect(results(bo, "Time")).to_have_text(["1:01.0", "2:00.0"])
    await bo.button("Try again").click()
    await bo.reads("Beat 2:00.0", within=".rivals")
    _, game = await game_at(club, bo)
    await friend.ok("hint", game=game["id"])
    await friend.play(game["id"], WIN["moves"])
    await bo.reads("<i>Ada</i> did better", within=".notice h2")
    await expect(results(bo, "Result")).to_have_text(["Won, assisted", "Won"])
    await bo.open(link)
    await bo.reads("A clean win ranks above an assisted one.")

    await ada.open(back)
    await ada.reads("The time to beat is 1:01.0.")


async def test_a_lost_game_is_a_challenge_too_and_its_player_can_take_it(club, browse):
    sender = await club.player(name="Ada")
    sent = await sender.start(WIN, audience="public")
    await sender.play(sent, WIN["moves"][:1])
    await sender.ok("resign", game=sent)
    await sender.ok("preferences", audience="link")
    ada = await browse(f"/game/{sent}", sender)
    link = await shared_link(ada, "Challenge")
    assert link == f"{club.url}/beat/{sent}"
    await ada.open(link)
    await ada.reads("That game wasn't won, and ended with 1 card home.")
    await ada.button("Race yourself").click()
    _, game = await game_at(club, ada)
    assert game["audience"] == "link"
    for move in WIN["moves"][:2]:
        await ada.play(move)
    await ada.settled()
    await ada.confirm("Resign", "Resign")
    await ada.reads("progress decides: 2 cards home against 1.", within=".notice")
    await expect(ada.page.get_by_role("columnheader")).to_have_text(["You", "You, before"])
    await ada.button("New deal").click()
    await expect(ada.page).not_to_have_url(re.compile(game["id"]))
    await ada.seated()
    await expect(ada.page.locator(".rivals")).to_have_count(0)


async def test_a_link_that_gives_no_deal_says_why(club, browse):
    ada, bo = await club.player(), await club.player()
    private = await ada.start(WIN, audience="nobody")
    await ada.ok("resign", game=private)
    _, games = await Races(club).running(ada, bo)
    await ada.ok("resign", game=games[0])
    cy = await browse()
    for path in (f"/beat/{private}", f"/beat/{private}?key=a%26b", "/beat/nothing"):
        await cy.open(path)
        await cy.reads("This link leads to no game")
    await cy.open(f"/beat/{games[0]}")
    await cy.reads("This deal is still sealed")
    await bo.ok("resign", game=games[1])
    await cy.button("Look again").click()
    await expect(cy.button("Play this deal")).to_be_visible()
    cy.errors[:] = [error for error in cy.errors if not re.search("status of 40[34]", error)]


async def test_a_dead_end_leads_back_to_the_challenge_in_every_tab(club, browse):
    sender = await club.player(name="Ada")
    sent = await sender.start(DEAD)
    await sender.ok("resign", game=sent)
    bo = await browse(f"/beat/{sent}")
    await bo.button("Play this deal").click()
    friend, game = await game_at(club, bo)
    await friend.play(game["id"], ["draw"] * 8)
    tab = await bo.another_tab(f"/game/{game['id']}")
    await tab.reads("Get further", within=".rivals")
    await tab.button("Same deal again").click()
    await expect(tab.page).not_to_have_url(re.compile(game["id"]))
    await tab.reads("Get further", within=".rivals")
    await bo.reads("Only the winner made a move.", within=".notice")


async def test_a_game_goes_on_as_practice_if_its_challenge_is_gone(club, browse):
    sender = await club.player(name="Ada")
    sent = await sender.start(WIN)
    await sender.ok("resign", game=sent)
    bo = await browse(f"/beat/{sent}")
    gone = {"code": "not_found", "message": "There is no such game."}
    await expect(bo.button("Play this deal")).to_be_visible()
    await bo.page.route("**/challenge", lambda route: route.fulfill(status=404, json=gone))
    await bo.button("Play this deal").click()
    await bo.reads("The game that you were to beat can't be read any more.")
    await bo.confirm("Resign", "Resign")
    await expect(bo.button("Play again")).to_be_visible()
    bo.errors[:] = [error for error in bo.errors if "status of 404" not in error]
