import asyncio
import re
import stat

import orjson
import pytest

from kibitz_client import Unauthenticated, connect


async def test_two_first_commands_at_once_are_one_player_whose_token_is_private(ada, bo):
    games = await asyncio.gather(ada.run("play", "--name", "Ada"), ada.run("--name", "Ada", "play"))
    one, other = [(await bo.record(game.id())).game.player for game in games]
    assert (one, one.name) == (other, "Ada")
    (file,) = ada.token_files()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    about = (await ada.run("whoami", "--name", "Ada L")).out
    assert "You are Ada L" in about
    assert all(game.link() in about for game in games)


async def test_a_token_is_brought_here_and_replaced(ada, bo, server):
    assert "no player" in (await ada.run("whoami", status=1)).err
    assert "doesn't know" in (await ada.run("login", typed="nonsense", status=1)).err
    assert ada.token_files() == []
    leaked = bo.token
    assert "You are Bo" in (await ada.run("login", typed=f" {leaked}\r\n")).out
    local = server.url.replace("127.0.0.1", "localhost")
    fresh = (await ada.run("whoami", "--server", local, "--replace-token", "--token")).out.strip()
    assert orjson.loads(ada.token_files()[0].read_bytes()) == {"player": [fresh]}
    async with connect(server.url, guest=True) as client:
        with pytest.raises(Unauthenticated):
            await client.sign_in(token=leaked)
        assert await client.sign_in(token=fresh) == bo.player


async def test_neither_an_unknown_token_nor_a_damaged_file_is_thrown_away(ada, bo):
    await ada.run("login", typed=bo.token)
    (file,) = ada.token_files()
    file.write_text('{"player": ["forgotten"]}')
    assert "you are now a new player" in (await ada.run("play")).err
    assert orjson.loads(file.read_bytes())["player"][1:] == ["forgotten"]
    file.write_text('{"player": ["cut sh')
    assert f"{file} is damaged" in (await ada.run("play", status=1)).err
    assert file.read_text() == '{"player": ["cut sh'


async def test_a_terminal_is_paired_signed_out_and_told_the_way_back(ada, bo, server):
    code, _ = await bo.pair()
    assert "You are Bo" in (await ada.run("login", *code.lower().split("-"))).out
    assert "works once" in (await ada.run("login", code, status=1)).err
    (terminal,) = [one for one in await bo.devices() if not one.current]
    listed = (await ada.run("devices")).out.splitlines()
    assert [line.split()[0] for line in listed if "this one: Terminal" in line] == [terminal.id]
    playing = await ada.launch("play")
    await playing.expect("Legal")
    await bo.remove_device(terminal.id)
    left = await playing.result()
    assert (left.status, "signed out" in left.err, "login CODE" in left.err) == (1, True, True)


async def test_a_code_from_here_signs_in_a_device_that_is_signed_out_from_here(ada, server):
    printed = (await ada.run("pair", "--name", "Ada")).out
    async with connect(server.url, guest=True) as phone:
        player = await phone.sign_in(code=printed.split()[1].rstrip("."), device="Phone")
        (paired,) = [one.id for one in await phone.devices() if one.current]
    assert player.name == "Ada"
    assert "no device" in (await ada.run("devices", "--sign-out", "x", status=1)).err
    assert "Signed out: Phone" in (await ada.run("devices", "--sign-out", paired)).out
    link = re.search(r"In a browser: (\S+)", (await ada.run("pair")).out)[1]
    elsewhere = {"KIBITZ_SERVER": "127.0.0.1:1", "XDG_CONFIG_HOME": str(ada.folder / "other")}
    assert "You are Ada" in (await ada.run("login", f"<{link}>.", env=elsewhere)).out


async def test_login_asks_before_it_leaves_a_player_with_games(ada, bo):
    await ada.run("play", "--name", "Ada", typed="draw")
    code, _ = await bo.pair()
    for answer, status, upshot in (("n", 1, "you are still Ada"), ("y", 0, "You are Bo")):
        async with ada.at_console("login", code, status=status) as console:
            await console.expect("Leave that player behind?")
            console.type(answer)
            await console.expect(upshot)
