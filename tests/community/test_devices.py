"""Naming devices, a list that follows changes, and one field for a code or a key."""

from tests.support.club import LocalClub


async def test_an_open_list_follows_a_pairing_a_rename_and_a_sign_out(any_club):
    club, ada = any_club, await any_club.player(name="Ada", device="Laptop")

    async def shows(name, *labels):
        def test(push):
            return (push["player"]["name"], *(one["label"] for one in push["devices"])) == (
                name,
                *labels,
            )

        return await ada.push("account", test)

    assert len((await ada.ok("account.watch"))["devices"]) == 1
    club.clock.now += 1
    phone = await club.player(code=(await ada.ok("pair"))["code"], device="Phone")
    await club.inside.accounts.check()
    device = (await shows("Ada", "Laptop", "Phone"))["devices"][1]["id"]
    await phone.ok("device.rename", device=device, label=" Old phone ")
    await shows("Ada", "Laptop", "Old phone")
    await phone.hello(token=phone.token, name="Ada L")
    await shows("Ada L", "Laptop", "Old phone")
    await (await club.player(token=ada.token)).ok("device.remove", device=device)
    await shows("Ada L", "Laptop")
    await ada.refused("not_found", "device.rename", device=device, label="Gone")
    mine = (await ada.ok("devices"))["devices"][0]["id"]
    await (await club.player()).refused("not_found", "device.rename", device=mine, label="Mine")
    assert not phone.pushes("account")


async def test_a_code_or_a_key_works_in_either_field_and_can_be_checked_first(ready_sqlite_url):
    async with LocalClub(ready_sqlite_url, rate_limits=True) as club:
        ada, stranger = await club.player(), await club.visitor()
        code, key = (await ada.ok("pair"))["code"], (await ada.ok("key.create"))["key"]
        for secret in (code, key):
            assert (await stranger.ok("pair.check", code=secret.lower()))["player"] == ada.player
        assert len((await ada.ok("devices"))["devices"]) == 1
        assert (
            (await club.player(key=code)).player
            == (await club.player(code=key)).player
            == ada.player
        )
        assert (await stranger.ask("pair.check", code=key[:-1]))["reason"] == "unknown_key"

        reasons = [
            (await (await club.visitor()).ask("pair.check", code=code))["reason"] for _ in range(12)
        ]
        assert reasons[0] == "unknown_code" and reasons[-1] == "codes_rate"
        await stranger.refused("rate_limited", "hello", key=code)
        await club.player(code=key)
