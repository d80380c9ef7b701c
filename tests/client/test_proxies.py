"""Through proxies on loopback, which take every connection to the test's own server."""

import asyncio
import base64
import contextlib
import os

import pytest

from kibitz_client import BadRequest, Disconnected, http
from kibitz_client.proxy import proxy_for
from tests.support.process import free_port

SERVER, SECRET = "http://kibitz.test", "ada:p@ss/word"


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


async def admit(reader, writer):
    """Speak SOCKS 5 or CONNECT, and say whether the password is right."""

    async def counted():
        return await reader.readexactly((await reader.readexactly(1))[0])

    if await reader.readexactly(1) != b"\x05":
        right = base64.b64encode(SECRET.encode()) in await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n" if right else b"HTTP/1.1 407 No\r\n\r\n")
        return right
    await counted()
    writer.write(b"\x05\x02")
    await reader.readexactly(1)
    right = b":".join([await counted(), await counted()]) == SECRET.encode()
    writer.write(bytes([1, not right]))
    if right:
        await reader.readexactly(4), await counted(), await reader.readexactly(2)
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
    return right


@pytest.fixture
async def proxy(club):
    async def carry(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)

    async def serve(reader, writer):
        with contextlib.closing(writer):
            if await admit(reader, writer):
                far = await asyncio.open_connection("127.0.0.1", club.settings["port"])
                await asyncio.gather(carry(reader, far[1]), carry(far[0], writer))

    with contextlib.closing(await asyncio.start_server(serve, "127.0.0.1", 0)) as listener:
        yield f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"


FORMS = pytest.mark.parametrize(
    ("variable", "scheme"),
    [
        ("http_proxy", ""),
        ("HTTPS_PROXY", "http://"),
        ("ALL_PROXY", "socks5h://"),
        ("socks_proxy", ""),
    ],
)


@FORMS
async def test_the_socket_and_http_go_through(club, proxy, monkeypatch, variable, scheme):
    monkeypatch.setenv(variable, f"{scheme}{SECRET}@{proxy}")
    ada = await club.client(SERVER)
    game = await ada.start(audience="nobody")
    assert (await ada.record(game.id)).game == game.state


@FORMS
@pytest.mark.parametrize("dead", [True, False], ids=["dead", "wrong password"])
async def test_a_failure_names_the_proxy_alone(club, proxy, monkeypatch, variable, scheme, dead):
    place = f"127.0.0.1:{free_port()}" if dead else proxy
    monkeypatch.setenv(variable, f"{scheme}someone:hunter2@{place}")
    for attempt in (club.client(SERVER), http.get(SERVER, "/healthz", None, 10)):
        with pytest.raises(Disconnected, match=rf"through the proxy \w+://{place} ") as failure:
            await attempt
        assert not any(text in failure.value.message for text in ("someone", "hunter2", "\n"))


@pytest.mark.parametrize("setting", ["ada:hunter2", "ftp://ada:hunter2@x", "hunter2@", "[hunter2"])
def test_a_setting_that_is_no_address_is_not_repeated(monkeypatch, setting):
    monkeypatch.setenv("http_proxy", setting)
    with pytest.raises(BadRequest, match="The proxy in http_proxy") as failure:
        proxy_for(SERVER)
    assert "hunter2" not in failure.value.message


def test_this_machine_and_no_proxy_are_reached_directly(monkeypatch):
    monkeypatch.setenv("http_proxy", "127.0.0.1:1")
    monkeypatch.setenv("no_proxy", "near.test")
    hosts = "localhost", "127.0.0.1", "[::1]", "0.0.0.0", "[::]", "near.test", "far.test"
    assert [host for host in hosts if proxy_for(f"http://{host}:8000")] == ["far.test"]
