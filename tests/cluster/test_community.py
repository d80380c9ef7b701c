from tests.support.cases import DEAD, WIN


async def test_a_deletion_on_one_server_is_felt_on_the_other(east, west):
    zed, fan = await east.player(name="Quixby"), await west.visitor()
    phone, game = await west.player(token=zed.token), await zed.start(DEAD)
    terms = {"variant": "klondike", "deal": WIN["deal"], "title": "Quixby's race"}
    race = (await zed.ok("race.create", **terms))["race"]["id"]
    await fan.ok("watch", game=game)
    await fan.ok("race.watch", race=race)
    await zed.ok("player.delete", name="Quixby")
    shown = (await fan.push("race", lambda push: push["race"]["title"] is None))["race"]
    assert (shown["host"]["name"], shown["state"]) == ("Deleted player", "cancelled")
    assert await phone.closed() == 4001
    await fan.refused("not_found", "watch", game=game)
