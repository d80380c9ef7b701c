"""The games, as pure values and functions. A new game is a module and a line in `VARIANTS`."""

import secrets

from kibitz_protocol.errors import BadRequest
from kibitz_protocol.notation import quote
from kibitz_protocol.pages import Variant

from . import layouts, texts
from .base import Rules
from .cards import Cards
from .klondike import Klondike
from .lockout import Lockout

__all__ = ["VARIANTS", "Rules", "rules_for", "shuffled"]

_DRAW3 = Variant(id="klondike", name="Klondike", rules=texts.KLONDIKE, layout=layouts.klondike(3))
_DRAW1 = Variant(
    id="klondike-draw1",
    name="Klondike, draw one",
    rules=texts.KLONDIKE_DRAW1,
    layout=layouts.klondike(1),
)
_LOCKOUT = Variant(id="lockout", name="Lockout", rules=texts.LOCKOUT, layout=layouts.lockout())

VARIANTS: dict[str, Rules] = {
    rules.variant.id: rules
    for rules in (
        Klondike(_DRAW3, draw=3, free_passes=2, pass_cost=20),
        Klondike(_DRAW1, draw=1, free_passes=0, pass_cost=100),
        Lockout(_LOCKOUT),
    )
}


def rules_for(variant: str) -> Rules:
    """Raises BadRequest, listing the variants, if there is no such one."""
    if variant not in VARIANTS:
        raise BadRequest(f"There is no variant {quote(variant)}. Try {', '.join(VARIANTS)}.")
    return VARIANTS[variant]


def shuffled(rules: Rules) -> Cards:
    """A deal from the operating system's randomness: the one impure function here."""
    return tuple(secrets.SystemRandom().sample(rules.deck, len(rules.deck)))
