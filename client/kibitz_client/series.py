"""Adding rounds to a tournament by a schedule."""

from collections.abc import AsyncIterator
from typing import Any

from kibitz_protocol import Race
from kibitz_protocol.errors import KibitzError

from .times import Slot
from .tournament import LiveTournament


async def add_rounds(live: LiveTournament, slots: list[Slot], **terms: Any) -> AsyncIterator[Race]:
    """Each round as it is made. A refusal part of the way says how many stand."""
    for made, slot in enumerate(slots):
        try:
            race = await live.add_round(starts_at=slot.starts_at, closes_at=slot.closes_at, **terms)
        except KibitzError as refusal:
            if made:
                added = f"Only {made} of {len(slots)} {'was' if made == 1 else 'were'} added."
                raise KibitzError(f"{added} {refusal.message}") from None
            raise
        try:
            if slot.at_once:
                await race.start()
        except KibitzError as refusal:
            waits = f"Round {race.state.round} was added, but not started."
            raise KibitzError(f"{waits} {refusal.message}") from None
        yield race.state
