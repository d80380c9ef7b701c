"""Somebody in front of the full-screen client, at 80x24."""

import asyncio
from contextlib import asynccontextmanager

from kibitz_client.terminal.app import Kibitz
from kibitz_client.terminal.board import Board
from kibitz_client.terminal.hand import Grip, options
from kibitz_protocol.notation import transfer
from tests.support.process import until


class Seat:
    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    @property
    def page(self):
        return self.app.screen

    def text(self):
        return "\n".join(strip.text for strip in self.page._compositor.render_strips())

    async def sees(self, *texts):
        try:
            await until(lambda: all(text in self.text() for text in texts))
        except TimeoutError:
            raise AssertionError(f"{texts} isn't on the screen:\n{self.text()}") from None

    def keys_for(self, move):
        parts, keys = transfer(move), self.page.keys
        if parts is None:
            buttons = {button.move: key for key, button in self.page.buttons.items()}
            return [buttons.get(move, "space")]
        return [keys[parts.source], keys[parts.target]]

    async def play(self, move):
        """By keys, holding fewer cards if more could go to the same pile."""
        live, parts, keys = self.page.live, transfer(move), self.keys_for(move)
        if parts:
            same_way = [
                one for one in map(transfer, live.state.legal) if one and one[:2] == parts[:2]
            ]
            if len(same_way) > 1:
                longest = max(one.size for one in options(live.state, Grip(parts.source)))
                keys[1:1] = ["minus"] * (longest - parts.size)
        seq = live.state.seq
        for key in keys:
            self.app.simulate_key(key)
        async with asyncio.timeout(20):
            assert (await anext(live.events(seq))).move == move

    def type_ahead(self, moves):
        """Send the keys for `moves` all at once, without waiting for the screen or the server."""
        for move in moves:
            for key in self.keys_for(move):
                self.app.simulate_key(key)

    def spot(self, pile, size=1):
        """Where on the screen a run's deepest card is, or else the pile."""
        board = self.page.query_one(Board)
        sprites = [sprite for sprite in board.table.sprites if sprite.pile == pile]
        sprite = next((one for one in sprites if one.size == size), sprites[-1])
        return tuple(board.region.offset + sprite.region.offset + (1, 0))


@asynccontextmanager
async def seat(client, first):
    async def sign_in():
        return client.player or await client.sign_in()

    app = Kibitz(client, await client.variants(), sign_in, first)
    async with app.run_test(size=(80, 24)) as pilot:
        taken = Seat(pilot)
        await taken.sees("online")
        yield taken
