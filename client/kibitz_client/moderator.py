"""What a moderator reads and does."""

from collections.abc import Awaitable
from typing import Protocol, TypeVar

from kibitz_protocol import requests
from kibitz_protocol.moderation import Action, ActionLog, Cases, PlayerFile

from . import http
from .link import Link

T = TypeVar("T")


class Reader(Protocol):
    def __call__(self, kind: type[T], path: str) -> Awaitable[T]: ...


class Moderator:
    """Get one from `Client.moderator`. Every call raises `Forbidden` unless you are one.

    Each action gives the lines that it added to the log, which are none if it was done already.
    """

    def __init__(self, link: Link, get: Reader) -> None:
        self._link, self._get = link, get

    async def reports(self, *, offset: int = 0, limit: int = 20) -> Cases:
        """The open reports, grouped by player and reason, the most reported first."""
        return await self._get(Cases, http.route("mod", "reports", offset=offset, limit=limit))

    async def file(self, player: str) -> PlayerFile:
        """A player's latest public games, and what has been done to them."""
        return await self._get(PlayerFile, http.route("mod", "players", player))

    async def log(self, *, before: int | None = None, limit: int = 20) -> list[Action]:
        """The latest actions, or those before the one with this id."""
        path = http.route("mod", "log", before=before, limit=limit)
        return (await self._get(ActionLog, path)).actions

    async def rename(self, player: str, name: str | None = None) -> list[Action]:
        """Replace a player's name, by default with a made-up one."""
        return await self._act(requests.RenamePlayer, player=player, name=name)

    async def retitle(self, contest: str, title: str | None = None) -> list[Action]:
        """Replace the title of a race or a tournament, or by default remove it."""
        return await self._act(requests.Retitle, contest=contest, title=title)

    async def disqualify(self, game: str) -> list[Action]:
        """Take a game's result out of its race's standings."""
        return await self._act(requests.Disqualify, game=game)

    async def ban(self, player: str, *, disqualify: bool = False) -> list[Action]:
        """Keep a player out and hide their words, and with `disqualify` take all their results."""
        return await self._act(requests.Ban, player=player, disqualify=disqualify)

    async def dismiss(self, player: str, reason: str) -> list[Action]:
        """Close the reports about a player that give this reason."""
        return await self._act(requests.Dismiss, player=player, reason=reason)

    async def undo(self, action: int) -> list[Action]:
        """Take back the action with this id."""
        return await self._act(requests.UndoAction, action=action)

    async def _act(self, kind: type[requests.Moderating], **fields: object) -> list[Action]:
        return await self._link.ask(kind, lambda ok: list(ok.actions), **fields)
