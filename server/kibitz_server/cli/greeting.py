"""What a server prints as it starts: where it is, and how phones in the room can reach it."""

import io
import sys
from ipaddress import ip_address

import click
import segno
from yarl import URL

from ..settings import Settings
from ..web.address import on_local_network

# A theme may change the first 16 colours, but not these.
WHITE, BLACK = 231, 16


def greet(settings: Settings, url: str, database: str) -> None:
    """`url` has the address that the server is bound to, which may be one that nobody can open."""
    bound = URL(url)
    host, port = ip_address(bound.host or ""), bound.port or 0
    here = f"http://127.0.0.1:{port}" if host.is_unspecified else url
    click.echo(f"Kibitz is at {here}, with the {database}.")
    if settings.proxies or host.is_loopback:
        if settings.public_url:
            click.echo(f"Its public address is {settings.public_url}.")
    elif address := settings.public_url or (
        on_local_network(settings, port) if host.is_unspecified else url
    ):
        click.echo(f"Phones on this network can open {address}")
        _show_qr(address)
    else:
        click.echo(
            "Kibitz can't find this machine's address on a network, so it has no link for phones.\n"
            "Join a network and start again. If you are on one, give this machine's address there,"
            f" as in --public-url http://192.168.1.20:{port}"
        )


def _show_qr(address: str) -> None:
    """The blocks are the light modules, so they are drawn white on black in any theme."""
    drawn = io.StringIO()
    segno.make_qr(address).terminal(drawn, compact=True)
    try:
        drawn.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:  # This terminal has no blocks, and the address must do.
        return
    for line in drawn.getvalue().splitlines():
        click.secho(line, fg=WHITE, bg=BLACK)
