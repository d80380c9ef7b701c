"""The choices that follow a player between devices."""

from tests.support.club import LocalClub


async def audience(peer, **fields):
    return (await peer.ok("start", variant="freecell", **fields))["game"]["audience"]


async def test_who_may_watch_follows_the_player_to_a_new_device(any_club):
    club, ada = any_club, await any_club.player()
    assert (await ada.ok("preferences"))["preferences"] == {"audience": "public", "language": None}
    assert await audience(ada) == "public"
    chosen = (await ada.ok("preferences", audience="nobody"))["preferences"]
    code = (await ada.ok("pair"))["code"]
    await club.restart()
    phone = await club.visitor()
    assert (await phone.ok("hello", code=code))["preferences"] == chosen
    assert chosen == {"audience": "nobody", "language": None}
    assert [await audience(phone), await audience(phone, audience="link")] == ["nobody", "link"]
    assert (await phone.ok("preferences"))["preferences"] == chosen


async def test_a_choice_holds_at_once_on_a_device_that_is_at_another_server(postgres):
    url = postgres.new_database()
    async with LocalClub(url) as east, LocalClub(url) as west:
        laptop = await east.player()
        phone = await west.player(token=laptop.token)
        await laptop.ok("preferences", audience="nobody")
        assert await audience(phone) == "nobody"


async def test_a_preference_needs_a_player_and_a_known_value(club):
    await (await club.visitor()).refused("unauthenticated", "preferences", audience="link")
    await (await club.player()).refused("bad_request", "preferences", audience="friends")
