"""A game's pace, with no card shown."""

import asyncio

import orjson

from kibitz_protocol.pages import ProgressSplit, Split, Splits

from . import log
from .loaded import LoadedGame

EVENTS_IN_A_TURN = 32


async def read_splits(loaded: LoadedGame) -> Splits:
    """Events don't say a game's progress, so its moves are played again where that isn't `home`."""
    game, play = loaded.game(), log.opening(loaded.row.variant, loaded.row.deal)
    replays = not play.rules.progress_is_home
    splits, progress = list[Split](), list[ProgressSplit]()
    async for events in loaded.pages(game.seq):
        for event in map(orjson.loads, events):
            elapsed_ms, home = event["at"] - game.started_at, event["home"]
            if replays:
                play = log.played(play, event)
                if event["seq"] % EVENTS_IN_A_TURN == 0:
                    await asyncio.sleep(0)
            got = play.progress if replays else home
            if not splits or splits[-1].home != home:
                splits.append(Split(elapsed_ms=elapsed_ms, home=home))
            if not progress or progress[-1].progress != got:
                progress.append(ProgressSplit(elapsed_ms=elapsed_ms, progress=got))
    return Splits(
        game=game.id,
        player=game.player,
        started_at=game.started_at,
        outcome=game.outcome,
        elapsed_ms=game.elapsed_ms,
        splits=splits,
        progress=progress,
        race=game.race,
    )
