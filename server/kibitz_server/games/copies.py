"""Copies of a race's deal, on which an entrant could have the server solve it for them."""

from kibitz_games.catalogue import EXPERTS

from ..store import Database, games
from ..store.rows import GameRow


async def copies_a_race_in_play(database: Database, game: GameRow) -> bool:
    """Whether its player has another game in play, in a race, on the same deal.

    It is never true of a deal that hides a card, since that would confirm a guess at the card.
    """
    if not game.custom or (ranks := _ranks_by_pile(game.variant, game.deal)) is None:
        return False
    racing = await database.read(games.race_deals_in_play, game.player.id, game.variant)
    return any(
        one != game.id and _ranks_by_pile(game.variant, deal) == ranks for one, deal in racing
    )


def _ranks_by_pile(variant: str, deal: str) -> list[list[str]] | None:
    """The ranks in each opening pile, which stay as they are if piles or suits are swapped."""
    piles = EXPERTS[variant].rules.deal(tuple(deal.split())).piles.values()
    if any(pile.down for pile in piles):
        return None
    return sorted([card[0] for card in pile.up] for pile in piles)
