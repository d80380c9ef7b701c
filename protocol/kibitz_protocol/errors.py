"""Refusals: one exception for each error code, raised by the server and again by the client."""

from typing import ClassVar

from .notation import Misread, Param, fill
from .replies import Error


class KibitzError(Exception):
    """Anything that Kibitz refuses or can't do.

    `code` is the wire's error code, and `reason` a stable word for the particular cause. `params`
    has the values in `message`, so that a client can say it in words of its own. `field` names the
    one field of a request that is at fault, if there is one.

    With `params`, the message is given as a template for `notation.fill`.
    """

    code = "error"
    status: ClassVar[int] = 409
    """The HTTP status that goes with the code."""

    def __init__(
        self,
        message: str,
        reason: str | None = None,
        /,
        *,
        seq: int | None = None,
        retry_ms: int | None = None,
        field: str | None = None,
        **params: Param,
    ) -> None:
        self.message = fill(message, params)
        super().__init__(self.message)
        self.reason, self.params, self.field = reason or self.code, params, field
        self.seq, self.retry_ms = seq, retry_ms


class BadRequest(KibitzError):
    """The request can't be read."""

    code, status = "bad_request", 400
    request_id: int | str | None = None
    """The `id` of a frame that couldn't be decoded, if that much of it could."""


class Unauthenticated(KibitzError):
    """The request needs a player, or the token is unknown."""

    code, status = "unauthenticated", 401


class NotFound(KibitzError):
    """No such game, race or player."""

    code, status = "not_found", 404


class Forbidden(KibitzError):
    """That isn't yours to do."""

    code, status = "forbidden", 403


class Sealed(KibitzError):
    """You may not see this race game's cards yet."""

    code, status = "sealed", 403


class GameOver(KibitzError):
    """The game has ended."""

    code = "game_over"


class Stale(KibitzError):
    """The game has moved on; `seq` is its latest event."""

    code = "stale"


class IllegalMove(KibitzError):
    """The rules don't allow it."""

    code = "illegal_move"


class WrongState(KibitzError):
    """The race is past, or not yet at, the point for this request."""

    code = "wrong_state"


class LimitReached(KibitzError):
    """A stated limit on a count was reached."""

    code = "limit"


class RateLimited(KibitzError):
    """Too fast: try again after `retry_ms`."""

    code, status = "rate_limited", 429


class Unavailable(KibitzError):
    """The server can't do it now: try again after `retry_ms`. It may have taken effect."""

    code, status = "unavailable", 503


_BY_CODE = {kind.code: kind for kind in KibitzError.__subclasses__()}


def to_reply(error: KibitzError, request_id: int | str | None = None) -> Error:
    return Error(
        id=request_id,
        code=error.code,
        message=error.message,
        reason=error.reason,
        params=error.params,
        field=error.field,
        seq=error.seq,
        retry_ms=error.retry_ms,
    )


def from_reply(reply: Error) -> KibitzError:
    """The exception for an error reply. A code from a later release gives a plain KibitzError."""
    kind = _BY_CODE.get(reply.code, KibitzError)
    error = kind(
        reply.message, reply.reason, seq=reply.seq, retry_ms=reply.retry_ms, field=reply.field
    )
    error.code, error.params = reply.code, reply.params
    return error


def bad_field(field: str, fault: Misread) -> BadRequest:
    error = BadRequest(f"Bad `{field}`: {fault}.", fault.reason, field=field)
    error.params = fault.params
    return error


def game_over() -> GameOver:
    return GameOver("The game is over.", "game_over")


def server_fault() -> Unavailable:
    return Unavailable("Something went wrong on the server.", "server_fault", retry_ms=5000)
