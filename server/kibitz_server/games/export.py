"""Public games as `games.jsonl`, in constant memory."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import NamedTuple

from kibitz_protocol import codec
from kibitz_protocol.errors import NotFound
from kibitz_protocol.pages import ExportedGame

from ..store import Database, exports, games
from ..store.rows import StoredGame
from . import log, packing
from .history import History, Storage, unreadable
from .lines import SLICE_SECONDS
from .loaded import PAGE
from .log import Action, Command
from .pack_format import DEAL, FORMAT, OUTCOMES, UNDO, PackError

GAMES_AT_ONCE = 50


class Piece(NamedTuple):
    """Some lines, how many games were looked at for them, and how many of those were damaged."""

    lines: bytes
    looked_at: int
    damaged: int


class Exporter:
    """All its exports take turns. After each slice of work they rest for `rest` times as long, so
    that a server's loop is mostly free for moves.
    """

    def __init__(self, database: Database, rest: float) -> None:
        self._database, self._rest, self._turn = database, rest, asyncio.Lock()
        reads = database.reads(games.read_events), database.reads(games.load)
        self._storage = Storage(*reads, asyncio.Lock())

    async def pieces(self, player: str | None) -> AsyncIterator[Piece]:
        """A player's games, or everybody's. A damaged one is logged, and left out."""
        last = None
        while listed := await self._database.read(exports.page, player, last, GAMES_AT_ONCE):
            last = listed[-1]
            async with self._turn:
                piece = await self._piece(listed)
            yield piece

    async def _piece(self, listed: list[exports.Listed]) -> Piece:
        wanted, lines, damaged = [one for one in listed if one.exported], list[bytes](), 0
        began = time.perf_counter()
        loaded = await self._database.read(games.load, [one.id for one in wanted])
        for one, stored in zip(wanted, loaded, strict=True):
            if (worked := time.perf_counter() - began) >= SLICE_SECONDS:
                await asyncio.sleep(self._rest * worked)
                began = time.perf_counter()
            try:
                if stored:  # A house bot's game may have just been deleted.
                    lines.append(_line(stored, one.assisted, await self._actions(stored)))
            except NotFound as refusal:
                damaged += refusal.reason == "game_unreadable"
            except (PackError, ValueError, LookupError) as error:
                unreadable(one.id, error)
                damaged += 1
        return Piece(b"".join(lines), len(listed), damaged)

    async def _actions(self, stored: StoredGame) -> list[Action | None]:
        """Today's packs spell out their moves, so they needn't be played through the rules."""
        if stored.pack and stored.pack[0] == FORMAT and stored.packed == stored.seq:
            steps = packing.read(log.for_packing(stored)).steps
            done = (str(step.action) for step in steps if step.action not in (DEAL, *OUTCOMES))
            return [Command.UNDO if one == UNDO else one for one in done]
        history, actions = History(stored.row, self._storage), list[Action | None]()
        for since in range(0, stored.seq, PAGE):
            actions += map(log.action, await history.read(since, min(since + PAGE, stored.seq)))
        return actions


def _line(stored: StoredGame, assisted: bool, actions: Iterable[Action | None]) -> bytes:
    moves: list[str] = []
    for action in actions:
        if isinstance(action, str):
            moves.append(action)
        elif action is Command.UNDO:
            moves.pop()
    row, (home, _, outcome, elapsed_ms) = stored.row, stored.result
    game = ExportedGame(
        id=row.id,
        variant=row.variant,
        deal=row.deal,
        moves=" ".join(moves),
        outcome=str(outcome),
        elapsed_ms=elapsed_ms or 0,
        home=home,
        assisted=assisted,
        player=row.player,
        race=row.race,
        started_at=row.started_at,
        custom=row.custom,
        undo=row.undo,
    )
    return codec.encode(game) + b"\n"
