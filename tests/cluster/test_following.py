from tests.support.cases import DEAD


async def test_a_fan_on_one_server_hears_of_a_game_on_another(east, west):
    ada, fan = await east.player(), await west.visitor()
    await fan.ok("player.watch", player=ada.player["id"])
    game = await ada.start(DEAD)
    await fan.push("playing", lambda push: push["playing"]["game"] == game)
    await ada.ok("resign", game=game)
    await fan.push("playing", lambda push: push["playing"]["game"] is None)
