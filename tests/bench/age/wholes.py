"""Requests that must go through a player's whole history, and what they do to a bystander.

They are made once, about the veteran, who doesn't survive the last of them.
"""

import asyncio
import time
from collections import Counter
from functools import partial

from .. import probes
from ..report import line, ms
from ..year import MODERATOR, VETERAN, token_of

QUIET_SECONDS = 3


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


def _download(visit, part):
    visit.fresh_start()
    visit.get("/api/players/{id}/" + part, VETERAN)


async def measure(visit, zip_too):
    works = {
        "Nothing": partial(time.sleep, QUIET_SECONDS),
        "games.jsonl": partial(_download, visit, "games.jsonl"),
        **({"Their own data": partial(_download, visit, "export")} if zip_too else {}),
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
