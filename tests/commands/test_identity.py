import asyncio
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
