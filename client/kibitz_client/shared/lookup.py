"""Finding a variant, and a player's own standing."""

from collections.abc import Iterable

from kibitz_protocol import Variant
from kibitz_protocol.errors import NotFound
from kibitz_protocol.notation import quote

from ..contest import Row


def variant_named(variants: Iterable[Variant], name: str) -> Variant:
    for variant in variants:
        if variant.id == name:
            return variant
    raise NotFound(f"This server has no variant {quote(name)}.", "no_variant")


def with_own_row(standings: list[Row], you: Row | None) -> list[Row]:
    """The standings, followed by your own if it is too far down to be among them."""
    if you is None or any(row.player.id == you.player.id for row in standings):
        return standings
    return [*standings, you]
