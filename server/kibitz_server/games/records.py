"""A game's record, as it is downloaded."""

from collections.abc import AsyncIterator

from kibitz_protocol import codec
from kibitz_protocol.pages import RECORD_FORMAT, Reveal

from .loaded import LoadedGame


async def record_pieces(loaded: LoadedGame, reveal: Reveal | None) -> AsyncIterator[bytes]:
    """Its JSON, a page of events at a time."""
    game = loaded.game()
    head = codec.encode({"format": RECORD_FORMAT, "game": game, "reveal": reveal})
    before = head[:-1] + b',"events":['
    async for events in loaded.pages(game.seq):
        yield before + b",".join(events)
        before = b","
    yield b"]}"
