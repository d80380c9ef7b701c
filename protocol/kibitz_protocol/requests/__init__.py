"""What a client may ask. Each request names the type of its `ok` in `reply`.

Here and in what the server sends, a field's docstring is its description in the AsyncAPI document.
"""

# ruff: noqa: F403
from .base import *
from .base import Request
from .community import *
from .games import *
from .players import *
from .races import *
from .tournaments import *

REQUESTS: dict[str, type[Request]] = {
    kind.model_fields["type"].default: kind
    for kind in list(globals().values())
    if isinstance(kind, type) and issubclass(kind, Request)
    if not kind.model_fields["type"].is_required()
}
"""Each request, by its `type`. The classes without one are only their bases."""
