"""Every variant. A new game is a folder, and a word in `_FOLDERS`."""

from kibitz_protocol.errors import BadRequest
from kibitz_protocol.notation import quote

from . import freecell, klondike, lockout, spider
from .shared.expert import Expert
from .shared.rules import Rules

_FOLDERS = (klondike, lockout, freecell, spider)

EXPERTS: dict[str, Expert[Rules]] = {
    expert.rules.variant.id: expert for folder in _FOLDERS for expert in folder.EXPERTS
}


def rules_for(variant: str) -> Rules:
    """Raises BadRequest, listing the variants, if there is no such one."""
    if variant not in EXPERTS:
        raise BadRequest(
            "There is no variant {given}. Try {variants}.",
            "unknown_variant",
            field="variant",
            given=quote(variant),
            variants=", ".join(EXPERTS),
        )
    return EXPERTS[variant].rules
