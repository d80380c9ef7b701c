"""Visits by people who only watch, and by peers who go silent."""

import asyncio
import contextlib
import random
import socket

from kibitz_protocol import requests
from kibitz_protocol.errors import Forbidden, GameOver, IllegalMove, NotFound, Sealed, Stale
from tests.operations.tools import HANDSHAKE

from ..wire import fresh_address
from .crowd import ask, chance, rest

NOT_SHOWN = Sealed, NotFound
"""A listed game may be in a sealed race, or have been deleted with its player."""


async def spectator(crowd):
    async with crowd.stranger(guest=True) as client:
        games = (await client.lobby(top=random.choice([None, 10]))).games
        if chance(0.8):
            await ask(client, requests.UnwatchLobby)
        game = None
        with contextlib.suppress(*NOT_SHOWN):
            if chance(0.1):  # A replay, which may have been packed.
                game = await client.watch(await crowd.recall("game"), since=0)
            elif games:
                game = await client.watch(random.choice(games).id, since=random.choice([0, None]))
        await rest(2, 30)
        if game and chance(0.5):
            await game.close()


async def kibitzer(crowd):
    """Calls moves and reacts in a gallery."""
    async with crowd.member() as client:
        games = (await client.lobby(top=10)).games
        await rest(1, 2)
        if not games:
            return
        # They may also be in that game's race, which keeps them out of their own gallery.
        with contextlib.suppress(*NOT_SHOWN, Forbidden):
            game = await client.watch(random.choice(games).id)
            gallery = await game.gallery()
            for _ in range(random.randint(2, 15)):
                await rest(1, 3)
                if game.state.legal and chance(0.7):
                    with contextlib.suppress(Stale, GameOver, IllegalMove):
                        await gallery.call(random.choice(game.state.legal))
                else:
                    await gallery.react(random.choice(["applause", "gasp", "groan", "think"]))
            if chance(0.5):
                await gallery.close()


async def read_for_a_while(updates):
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(random.uniform(5, 30)), contextlib.aclosing(updates):
            async for _ in updates:
                pass


async def follower(crowd):
    player = await crowd.recall("player")
    async with crowd.member() as client:
        if player != client.player.id:
            await client.follow(player)
        if len(following := await client.following()) > 5:
            await client.follow(following[-1].id, False)
        await ask(client, requests.WatchFollowing)
        await read_for_a_while(client.channel(player))
        if chance(0.5):
            await ask(client, requests.UnwatchFollowing)


async def scorekeeper(crowd):
    """Watches a race, a tournament and the feed of results."""
    async with crowd.stranger(guest=True) as client:
        await client.race(await crowd.recall("race"), top=random.choice([0, 10, 100]))
        await client.tournament(await crowd.recall("tournament"))
        await read_for_a_while(client.results())
        if chance(0.5):
            await ask(client, requests.UnwatchResults)


async def vanisher(crowd):
    """Sends nothing, half a request or a handshake, and then goes silent."""
    source = (fresh_address(), 0)
    with socket.create_connection(("127.0.0.1", crowd.server.port), None, source) as link:
        link.sendall(random.choice([b"", HANDSHAKE[:40], HANDSHAKE]))
        await rest(1, 70)
