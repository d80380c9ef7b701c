"""The picture of the terminal. Chromium draws the client's screen, one cell at a time."""

import os
from html import escape

from kibitz_client.terminal.race import RacePage
from kibitz_protocol.notation import transfer
from tests.terminal.seat import seat

from . import staging

CELL_WIDTH, CELL_HEIGHT = 12, 23
STYLE = f"""<style>
  div {{ display: flex; font: 20px/{CELL_HEIGHT}px "DejaVu Sans Mono", monospace }}
  span {{ flex: none; width: {CELL_WIDTH}px; height: {CELL_HEIGHT}px; white-space: pre }}
</style>"""


def _cells(segment):
    style = segment.style
    ink, paper = style.color, style.bgcolor
    css = f"background: {paper.get_truecolor().hex}; font-weight: {700 if style.bold else 400}"
    if ink:
        css += f"; color: {ink.get_truecolor().hex}"
    return "".join(f"<span style='{css}'>{escape(one)}</span>" for one in segment.text)


async def race(club, camera):
    """The player has picked up the card for their next move."""
    os.environ.pop("NO_COLOR", None)
    case, played = staging.DEALS[1], 30
    race, player, _ = await staging.race_under_way(club, case, [played, 44, 36, 24, 17])
    client = await club.client(token=player.token)
    *draws, move = case["moves"][played : _next_transfer(case["moves"], played) + 1]
    async with seat(client, RacePage(await client.race(race))) as taken:
        await taken.sees("Time left", "Moves")
        for draw in draws:
            await taken.play(draw)
        await taken.press(taken.keys_for(move)[0])
        await taken.sees("can go to")
        strips, (columns, rows) = taken.page._compositor.render_strips(), taken.app.size
    lines = "".join(f"<div>{''.join(map(_cells, strip))}</div>" for strip in strips)
    return await camera.draw(STYLE + lines, (columns * CELL_WIDTH, rows * CELL_HEIGHT))


def _next_transfer(moves, played):
    return next(at for at in range(played, len(moves)) if transfer(moves[at]))
