"""The commands that a host has for every kind of contest: lock, unlock, remove and end."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Generic, TypeVar

import click

from kibitz_protocol.errors import NotFound
from kibitz_protocol.notation import quote

from ..client import Client
from ..race import LiveRace
from ..shared import words
from ..tournament import LiveTournament
from .find_player import Row, find_row, list_players, name_or_id
from .options import Options, command
from .output import say
from .session import Session

Live = TypeVar("Live", bound=LiveRace | LiveTournament)


@dataclass(kw_only=True)
class ContestKind(Generic[Live]):
    """What the host's commands need to know of races, or of tournaments."""

    noun: str
    participants: str
    remove_help: str
    end_help: str
    open_as_host: Callable[[Options, str], AbstractAsyncContextManager[tuple[Session, Live]]]
    read_standings: Callable[[Client, str, int], Awaitable[tuple[Sequence[Row], int]]]
    """Gives the page of standings at an offset, and how many standings there are in all."""
    show_result: Callable[[Session, Live], Awaitable[None]]


def add_host_commands(group: click.Group, kind: ContestKind[Live]) -> None:
    noun = kind.noun
    contest_argument = click.argument("contest", metavar=noun.upper())

    @command(group, f"Let nobody new join a {noun} that you host.")
    @contest_argument
    async def lock(options: Options, contest: str) -> None:
        async with kind.open_as_host(options, contest) as (_, live):
            await live.lock()
            say(f"The {noun} is locked: nobody new can join.")

    @command(group, f"Let people join a {noun} that you locked.")
    @contest_argument
    async def unlock(options: Options, contest: str) -> None:
        async with kind.open_as_host(options, contest) as (_, live):
            await live.lock(False)
            say(f"The {noun} is unlocked.")

    @command(group, kind.end_help)
    @contest_argument
    async def end(options: Options, contest: str) -> None:
        async with kind.open_as_host(options, contest) as (session, live):
            await live.end()
            await kind.show_result(session, live)

    @command(group, kind.remove_help)
    @contest_argument
    @click.argument("player", nargs=-1, required=True)
    async def remove(options: Options, contest: str, player: tuple[str, ...]) -> None:
        async with kind.open_as_host(options, contest) as (session, live):
            await _remove(kind, session.client, live, name_or_id(" ".join(player)))


async def _remove(kind: ContestKind[Live], client: Client, live: Live, typed: str) -> None:
    rows: list[Row] = []
    while True:
        page, total = await kind.read_standings(client, live.id, len(rows))
        rows += page
        if len(rows) >= total:
            break
    row = find_row(rows, typed)
    try:
        # Somebody who has left is in no row, but can still be barred by their id.
        await live.remove(row.player.id if row else typed)
    except NotFound as refusal:
        if refusal.reason not in ("no_entrant", "no_member"):
            raise
        people = kind.participants
        known = f"The {people} are {list_players(rows)}." if rows else f"It has no {people}."
        raise NotFound(f"Nobody in this {kind.noun} is called {quote(typed)}. {known}") from None
    name = words.name_of(row.player, row.namesake) if row else "That player"
    say(f"{name} is removed, and can't join again.")
