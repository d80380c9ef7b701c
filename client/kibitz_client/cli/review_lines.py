"""Line mode: a review told in plain words."""

from kibitz_protocol import Record

from ..shared.redeal import practice_audience
from ..shared.review import fetch_review
from .output import say
from .session import Session


async def show_review(session: Session, record: Record) -> None:
    layout = (await session.variant(record.game.variant)).layout
    found = await fetch_review(session.client, record.game, layout)
    review = found.review
    say(f"{found.title}.", *(f"{label}: {move}." for label, move in found.moves), found.conclusion)
    if review.line:
        kept = " ".join(review.moves.split()[: review.winnable_after])
        start = f"after move {review.winnable_after}" if kept else "from the deal"
        say(f"A winning line, {start}: {review.line}")
        command = await same_deal(session, record)
        say(f"Play from there: {command}" + f' --moves "{kept}"' * bool(kept))


async def same_deal(session: Session, record: Record) -> str:
    """The command that practises a game's deal, once that is revealed."""
    game, deal = record.game, record.reveal and record.reveal.deal
    audience = await practice_audience(session.client, game)
    return f'{new_deal(session, game.variant, audience)} --deal "{deal}"'


def new_deal(session: Session, variant: str, audience: str | None) -> str:
    command = f"kibitz play {variant} --server {session.client.server}"
    return command + f" --audience {audience}" * bool(audience)
