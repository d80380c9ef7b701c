"""The form in which a game's `text.py` words the ways that its rules refuse a move."""

import re
from types import ModuleType
from typing import Any

from kibitz_protocol.errors import IllegalMove
from kibitz_protocol.notation import Param

_CARD = re.compile(r"\{(card|onto|wanted)\}")


class RefusalText:
    """Whole sentences, for the English message and for translators. Calling it gives the refusal.

    Each `{name}` is one of its params. `card`, `onto` and `wanted` are cards, and `label` and any
    `..._label` are piles' labels. With a `plural`, the param `counted` chooses between the two
    forms. Several texts may share a reason, if `when` has the params that tell them apart. `note`
    is for translators.
    """

    def __init__(
        self,
        reason: str,
        text: str,
        plural: str | None = None,
        *,
        counted: str | None = None,
        when: dict[str, Param] | None = None,
        note: str = "",
    ) -> None:
        self.reason, self.text, self.plural = reason, text, plural
        self.counted, self.when, self.note = counted, when or {}, note
        self._templates = [_CARD.sub(r"{\1:card}", one) for one in (text, plural or text)]

    def __call__(self, **params: Param) -> IllegalMove:
        several = self.counted is not None and params[self.counted] != 1
        values: dict[str, Any] = self.when | params
        return IllegalMove(self._templates[several], self.reason, **values)


def texts_in(module: ModuleType) -> tuple[RefusalText, ...]:
    return tuple(one for one in vars(module).values() if isinstance(one, RefusalText))
