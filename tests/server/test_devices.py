"""Pairing, the recovery key, signing out, and the cookie."""

import asyncio
from http.cookies import SimpleCookie

import aiohttp
import pytest

from kibitz_protocol.replies import Close
from kibitz_server.players.devices import CODE_MS, MAX_COOKIES
from tests.support.club import LocalClub
from tests.support.process import until

DAY = 86_400_000


async def paired(club, owner, label):
    return await club.player(code=(await owner.ok("pair"))["code"], device=label)


async def listed(peer):
    return [(one["label"], one["current"]) for one in (await peer.ok("devices"))["devices"]]


async def known(club, token):
    return (await (await club.visitor()).ask("hello", token=token))["type"] == "ok"


async def post(club, token=None, cookie=None, query="", **headers):
    """As the page would. Gives the response, and the cookie that it sets."""
    headers = {"Origin": club.url} | {name.replace("_", "-"): one for name, one in headers.items()}
    headers |= {"Cookie": f"{cookie.key}={cookie.value}"} if cookie else {}
    response = await club.get(f"/api/cookie{query}", token, "POST", headers)
    return response, next(iter(SimpleCookie(response.headers.get("Set-Cookie")).values()), None)


async def test_a_code_pairs_one_device_once_however_it_is_typed(any_club):
    club, ada = any_club, await any_club.player(name="Ada")
    club.clock.now += 1000
    reply = await ada.ok("pair")
    assert reply["expires_at"] == club.clock() + CODE_MS
    typed = f" {reply['code'].lower().replace('-', ' ').replace('0', 'O').replace('1', 'l')} "
    tabs = [await club.visitor() for _ in range(3)]
    await tabs[0].refused("unauthenticated", "hello", token=reply["code"].lower().replace("-", ""))
    await tabs[0].refused("bad_request", "hello", code=typed, token=ada.token)
    await ada.refused("forbidden", "hello", code=typed)
    tries = await asyncio.gather(*(tab.ask("hello", code=typed, device="Phone") for tab in tabs))
    assert sorted(one.get("code", "ok") for one in tries) == ["ok", *["unauthenticated"] * 2]
    (phone,) = (one for one in tries if one["type"] == "ok")
    assert (phone["player"], phone["token"] != ada.token) == (ada.player, True)
    await club.restart()
    assert await listed(await club.player(token=phone["token"])) == [(None, False), ("Phone", True)]
    late = (await (await club.player(token=ada.token)).ok("pair"))["code"]
    club.clock.now += CODE_MS
    await (await club.visitor()).refused("unauthenticated", "hello", code=late)


@pytest.mark.parametrize("out", ["first", "phone"])
async def test_one_device_is_signed_out_on_every_server_and_the_rest_stay(postgres, out):
    url = postgres.new_database()
    async with LocalClub(url) as east, LocalClub(url) as west:
        first = await west.player()
        phone, laptop = await paired(west, first, "Phone"), await paired(east, first, "Laptop")
        gone, stays = (first, phone) if out == "first" else (phone, first)
        _, cookie = await post(west, gone.token)
        code = (await gone.ok("pair"))["code"]
        ids = {one["label"]: one["id"] for one in (await laptop.ok("devices"))["devices"]}
        await laptop.refused("forbidden", "device.remove", device=ids["Laptop"])
        for _twice in range(2):
            left = await laptop.ok("device.remove", device=ids[None if out == "first" else "Phone"])
        assert len(left["devices"]) == 2
        assert await gone.closed() == Close.SIGNED_OUT
        await stays.hello(token=stays.token, name="Ada")
        assert [await known(east, one.token) for one in (gone, stays)] == [False, True]
        assert (await post(west, cookie=cookie))[0].status == 401
        await (await east.visitor()).refused("unauthenticated", "hello", code=code)


async def test_replacing_the_token_from_any_device_signs_out_all_the_others(any_club):
    club, first = any_club, await any_club.player()
    phone, laptop = await paired(club, first, "Phone"), await paired(club, first, "Laptop")
    code, (_, cookie) = (await first.ok("pair"))["code"], await post(club, phone.token)
    for _twice in range(2):
        token = (await phone.ok("token.replace", token="n" * 43))["token"]
    assert [await one.closed() for one in (first, laptop)] == [Close.SIGNED_OUT] * 2
    tokens = first.token, phone.token, laptop.token, token
    assert [await known(club, one) for one in tokens] == [False, False, False, True]
    assert await listed(phone) == [("Phone", True)]
    assert (await post(club, cookie=cookie))[0].status == 401
    await (await club.visitor()).refused("unauthenticated", "hello", code=code)


async def test_a_cookie_gives_its_own_page_a_token_and_signs_in_no_socket(any_club):
    club, ada = any_club, await any_club.player()
    assert (await post(club))[0].status == 401
    assert (await post(club, query="?optional=true"))[0].json == {"token": None}
    _, cookie = await post(club, ada.token, query="?device=Safari")
    flags = cookie["httponly"], cookie["samesite"], cookie["path"], cookie["secure"]
    assert flags == (True, "Strict", "/api/cookie", "")
    assert int(cookie["max-age"]) > 365 * 86_400
    assert (await post(club, ada.token, cookie))[1].value == cookie.value

    again = await club.player(token=(await post(club, cookie=cookie))[0].json["token"])
    assert (again.player, await listed(again)) == (ada.player, [("Safari", True)])
    assert await known(club, ada.token)
    assert not await known(club, cookie.value)
    socket = await club.visitor(additional_headers={"Cookie": f"{cookie.key}={cookie.value}"})
    assert (await socket.hello()).player != ada.player

    for stranger in (
        {"Origin": "https://example.org"},
        {"Origin": ""},
        {"Sec_Fetch_Site": "same-site"},
    ):
        for token in (None, socket.token):
            assert (await post(club, token, cookie, **stranger))[0].status == 403
    proxied = {"Origin": "https://cards.example.org", "Sec_Fetch_Site": "same-origin"}
    assert (await post(club, ada.token, **proxied))[1]["secure"]
    assert (await club.get("/api/cookie")).status == 405


async def test_a_device_shows_when_it_was_last_used(any_club):
    club, ada = any_club, await any_club.player()
    phone = await paired(club, ada, "Phone")
    club.clock.now += 2 * DAY
    for token in (ada.token, phone.token):
        await club.player(token=token)

    async def noted():
        devices = (await ada.ok("devices"))["devices"]
        return [one["used_at"] - one["added_at"] for one in devices] == [2 * DAY] * 2

    await until(noted)


async def test_limits_on_devices_and_wrong_codes(sqlite_url):
    async with LocalClub(sqlite_url, max_devices=2, rate_limits=True) as club:
        ada, guesser = await club.player(), await club.visitor()
        codes = [(await ada.ok("pair"))["code"] for _ in range(2)]
        await club.player(code=codes[0])
        await ada.refused("limit", "pair")
        await guesser.refused("limit", "hello", code=codes[1])
        tries = [(await guesser.ask("hello", code=str(n)))["code"] for n in range(12)]
        assert (tries[0], tries[-1]) == ("unauthenticated", "rate_limited")


async def test_a_secret_links_qr_code_comes_by_post(club):
    async with aiohttp.request("POST", f"{club.url}/api/qr.svg", data="http://a/me#X") as picture:
        assert b"<path" in await picture.read()
    async with aiohttp.request("POST", f"{club.url}/api/qr.svg", data="x" * 5000) as refusal:
        assert refusal.status == 413


async def test_private_windows_that_share_a_token_push_no_cookie_out(club):
    ada = await club.player()
    _, cookie = await post(club, ada.token)
    after_wipe = (await post(club, cookie=cookie))[0].json["token"]
    for pasted in (ada.token, after_wipe) * (2 * MAX_COOKIES):
        club.clock.now += 1000
        assert (await post(club, pasted))[0].status == 200
    assert (await post(club, cookie=cookie))[0].json == {"token": after_wipe}
    assert await known(club, after_wipe)


async def test_at_the_limit_on_cookies_the_new_one_is_refused_and_the_old_ones_work(club):
    tokens = [(await club.player()).token]
    for _ in range(MAX_COOKIES):
        _, cookie = await post(club, tokens[-1])
        tokens.append((await post(club, cookie=cookie))[0].json["token"])
    assert (await post(club, tokens[-1]))[0].json["code"] == "limit"
    assert all([await known(club, one) for one in tokens])


def full_width(text):
    return "".join(chr(ord(one) + 0xFEE0) for one in text)


@pytest.mark.parametrize(
    "typed",
    [full_width, "{}\u200e".format, "\ufeff“{}”\u2060\r\n".format, "\u202a{}\u202c\u3164".format],
)
async def test_a_code_or_a_key_is_read_however_it_was_typed_or_pasted(club, typed):
    ada = await club.player()
    code, key = (await ada.ok("pair"))["code"], (await ada.ok("key.create"))["key"]
    assert (await club.player(code=typed(code))).player == ada.player
    assert (await club.player(key=typed(key))).player == ada.player


async def test_the_recovery_key_outlives_the_device_that_made_it(any_club):
    club, phone = any_club, await any_club.player(device="Phone")
    assert (await phone.ok("devices"))["key_created_at"] is None
    key = (await phone.ok("key.create"))["key"]
    laptop = await paired(club, phone, "Laptop")
    before = await laptop.ok("devices")
    assert before["key_created_at"] == club.clock()
    (lost,) = (one["id"] for one in before["devices"] if one["label"] == "Phone")
    await laptop.ok("device.remove", device=lost)
    await club.restart()
    tablet, desk = [await club.player(key=key, device=label) for label in ("Tablet", "Desk")]
    assert tablet.player == desk.player == phone.player
    assert len({key, tablet.token, desk.token, phone.token}) == 4
    assert sorted(await listed(tablet)) == [("Desk", False), ("Laptop", False), ("Tablet", True)]


async def test_a_recovery_key_is_no_token_and_ends_with_the_next_or_a_new_token(any_club):
    club, ada, stranger = any_club, await any_club.player(), await any_club.visitor()
    await stranger.refused("unauthenticated", "key.create")
    old, key = [(await ada.ok("key.create"))["key"] for _ in range(2)]
    await stranger.refused("unauthenticated", "hello", key=old)
    await stranger.refused("unauthenticated", "hello", key=ada.token)
    await stranger.refused("bad_request", "hello", key=key, token=ada.token)
    assert not await known(club, key.lower().replace("-", ""))
    assert (await club.player(key=key)).player == ada.player
    await ada.ok("token.replace")
    await stranger.refused("unauthenticated", "hello", key=key)


async def test_the_recovery_key_gets_in_at_the_limit_on_devices_and_signs_none_out(sqlite_url):
    async with LocalClub(sqlite_url, max_devices=2) as club:
        ada = await club.player()
        phone, key = await paired(club, ada, "Phone"), (await ada.ok("key.create"))["key"]
        windows = [await club.player(key=key) for _ in range(5)]
        assert all([await known(club, one.token) for one in (ada, phone, *windows)])
        assert len(await listed(ada)) == 3
        await ada.refused("limit", "key.create")
        (shared,) = (one for one in (await windows[0].ok("devices"))["devices"] if one["current"])
        await ada.ok("device.remove", device=shared["id"])
        assert (await club.player(key=key)).player == ada.player
        assert not await known(club, windows[0].token)


async def test_a_key_and_a_devices_id_dont_give_away_its_token(any_club, monkeypatch):
    """Whoever stole an old key has seen the ids. A new key must keep them off the other devices."""
    monkeypatch.setattr("kibitz_server.players.devices.new_letters", lambda count: "7" * count)
    monkeypatch.setattr("kibitz_server.players.devices.new_id", lambda: "laptop")
    ada, tokens = await any_club.player(), set()
    for _ in range(2):
        tokens.add((await any_club.player(key=(await ada.ok("key.create"))["key"])).token)
        await ada.ok("device.remove", device="laptop")
    assert len(tokens) == 2


async def test_a_refused_name_doesnt_spend_the_code(sqlite_url):
    async with LocalClub(sqlite_url, rate_limits=True, new_players=1) as club:
        ada, phone = await club.player(name="Ada"), await club.visitor()
        code = (await ada.ok("pair"))["code"]
        await phone.refused("rate_limited", "hello", code=code, name="Ada L")
        assert (await phone.ok("hello", code=code))["player"] == ada.player
        assert len(await listed(ada)) == 2
