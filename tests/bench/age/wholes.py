"""Requests that must go through a player's whole history, and what they do to a bystander.

They are made once, about the veteran, who doesn't survive the last of them.
"""

import asyncio
import time
from collections import Counter
from contextlib import closing
from functools import partial
from http.client import HTTPConnection

from .. import probes
from ..report import line, ms, verdict
from ..wire import PATIENCE
from ..year import MODERATOR, NEWCOMER, VETERAN, token_of

QUIET_SECONDS, DOWNLOAD_SECONDS = 3, 10
_DOWNLOADS = {"games.jsonl": b"\n", "export": b"PK\x03\x04"}
"""What each has once for each game: the end of a line, or the start of a file in a zip."""


def _moderate(visit, kind, **fields):
    with visit.link(token=token_of(MODERATOR)) as link:
        return link.untimed(kind, **fields)["actions"]


def _ban_and_undo(visit):
    (action,) = _moderate(visit, "mod.ban", player=VETERAN)
    _moderate(visit, "mod.undo", action=action["id"])


def _rename(visit):
    """Its answer comes at once, and a chore does the rest."""
    with visit.link(token=visit.token, name="Old Hand"):
        time.sleep(QUIET_SECONDS)


def _delete(visit):
    with visit.veteran() as link:
        link.untimed("player.delete", name=link.hello["player"]["name"])


def _download(visit, player, part):
    """The seconds for each game, over the start of a download."""
    headers, count = {"Authorization": f"Bearer {token_of(player)}"}, 0
    with closing(HTTPConnection("127.0.0.1", visit.port, timeout=PATIENCE)) as connection:
        began = time.monotonic()
        connection.request("GET", f"/api/players/{player}/{part}", headers=headers)
        response = connection.getresponse()
        while time.monotonic() < began + DOWNLOAD_SECONDS and (data := response.read1(2**20)):
            count += data.count(_DOWNLOADS[part])
        return (time.monotonic() - began) / count


async def measure(visit):
    each = {}

    def download(part):
        each[part] = [_download(visit, player, part) for player in (NEWCOMER, VETERAN)]

    works = {
        "Nothing": partial(time.sleep, QUIET_SECONDS),
        **{f"The start of {part}": partial(download, part) for part in _DOWNLOADS},
        "A new name, and the next 3 s": partial(_rename, visit),
        "mod.retitle": partial(_moderate, visit, "mod.retitle", contest=visit.cast.titled[0]),
        "mod.rename": partial(_moderate, visit, "mod.rename", player=VETERAN),
        "mod.ban, and its undoing": partial(_ban_and_undo, visit),
        "player.delete": partial(_delete, visit),
    }
    spans, mover = {}, partial(probes.mover, port=visit.port)
    async with probes.probing(Counter(), mover=mover) as waits:
        for name, work in works.items():
            began = time.monotonic()
            await asyncio.to_thread(work)
            spans[name] = began, time.monotonic()
    line("", "its time; a bystander's move: median, longest")
    for name, (began, ended) in spans.items():
        moves = (waits["mover"].percentile(rank, began - 0.05, ended) for rank in (50, 100))
        line(name, f"{ended - began:.2f} s; {ms(*moves)}")
    for part, (newcomer, veteran) in each.items():
        what = f"A game in {part}, a newcomer's and a veteran's: {ms(newcomer, veteran)}"
        verdict(what, veteran / newcomer, most=2)
