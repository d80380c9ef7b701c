import asyncio
import contextlib
import re
import stat

import orjson
import pytest
from websockets.asyncio.client import connect as dial
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from kibitz_client import Unauthenticated, connect
from tests.support.pasting import mangled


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
    for typed, cause in (
        ("\n", "No pairing code or recovery key was given"),
        ("nonsense", "has 8 characters, but a pairing code has 10 and a recovery key 30"),
        ("A" * 30, "doesn't know that recovery key"),
        ("a" * 64, "doesn't know that token"),
    ):
        assert cause in (await ada.run("login", typed=typed, status=1)).err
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


async def test_the_oldest_of_too_many_tokens_is_set_aside_and_still_signs_in(ada, bo, server):
    await ada.run("login", typed=bo.token)
    (file,) = ada.token_files()
    others = [f"other{number}" for number in range(10)]
    file.write_bytes(orjson.dumps({"player": [*others, bo.token], f"after {bo.token}": ["next"]}))
    async with connect(server.url, name="Cy") as cy:
        warned = (await ada.run("login", typed=cy.token)).err
    aside = file.with_suffix(".old")
    assert f"the oldest has moved to {aside}" in warned
    assert bo.token not in warned
    assert orjson.loads(file.read_bytes()) == {"player": [cy.token, *others]}
    assert aside.read_text() == f"{bo.token} (player)\nnext (player)\n"
    assert stat.S_IMODE(aside.stat().st_mode) == 0o600
    assert "You are Bo" in (await ada.run("login", typed=aside.read_text().split()[0])).out


async def test_a_folder_that_cannot_hold_a_token_makes_no_player(ada):
    (ada.folder / "config").touch()
    assert "Your token can't be kept in" in (await ada.run("play", status=1)).err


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


async def test_a_recovery_key_outlives_its_device_and_is_ended_only_on_purpose(ada, server):
    first = (await ada.run("key", "--name", "Ada")).out
    assert re.fullmatch(r"(\w{5}-){5}\w{5}\n", first)
    refused = await ada.run("key", status=1)
    assert (refused.out, "a new one ends it" in refused.err) == ("", True)
    async with ada.at_console("key", status=1) as console:
        await console.expect("Make a new one?")
        console.type("n")
        await console.expect("still works")
    async with connect(server.url, key=first) as laptop:
        (terminal,) = [one for one in await laptop.devices() if not one.current]
        assert terminal.label.startswith("Terminal on")
        await laptop.remove_device(terminal.id)
    assert "You are Ada" in (await ada.run("login", typed=first)).out
    second = (await ada.run("key", "--replace")).out
    assert "doesn't know that recovery key" in (await ada.run("login", typed=first, status=1)).err
    assert "You are Ada" in (await ada.run("login", second)).out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
async def test_login_reads_each_secret_however_it_was_saved(ada, bo, encoding):
    for secret in (await bo.replace_token(), (await bo.pair())[0], await bo.create_key()):
        assert "You are Bo" in (await ada.run("login", typed=mangled(secret).encode(encoding))).out


@pytest.mark.parametrize("lost", ["request", "reply"])
async def test_a_command_killed_while_it_replaces_the_token_loses_nobody(ada, server, lost):
    stalling, stalled = True, asyncio.Event()

    async def carry(source, target, direction, replacing):
        with contextlib.suppress(ConnectionClosed):
            async for frame in source:
                if "token.replace" in frame and stalling:
                    replacing.set()
                if replacing.is_set() and direction == lost:
                    stalled.set()
                else:
                    await target.send(frame)
        await target.close()

    async def relay(near):
        replacing = asyncio.Event()
        async with dial(f"ws{server.url.removeprefix('http')}/ws", proxy=None) as far:
            await asyncio.gather(
                carry(near, far, "request", replacing), carry(far, near, "reply", replacing)
            )

    async with serve(relay, "127.0.0.1", 0) as between:
        ada.env["KIBITZ_SERVER"] = f"127.0.0.1:{between.sockets[0].getsockname()[1]}"
        old = (await ada.run("whoami", "--name", "Ada", "--token")).out.strip()
        killed = await ada.launch("whoami", "--replace-token")
        await asyncio.wait_for(stalled.wait(), 60)
        killed.process.kill()
        await killed.result()
        stalling = False
        after = await ada.run("whoami", "--token")
        assert (after.err, after.out.strip() == old) == ("", lost == "request")
        async with connect(server.url, token=after.out.strip()) as client:
            assert client.player.name == "Ada"
        fresh = (await ada.run("whoami", "--replace-token", "--token")).out.strip()
    assert orjson.loads(ada.token_files()[0].read_bytes()) == {"player": [fresh]}
