"""A command's connection to its server, as the player whose token is kept here."""

import asyncio
import logging
import platform
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from kibitz_protocol import Player, Variant
from kibitz_protocol.errors import Forbidden, KibitzError, Unauthenticated
from kibitz_protocol.notation import read_name

from .. import http
from ..client import Client, connect
from ..game import LiveGame
from ..race import LiveRace
from ..shared.lookup import variant_named
from ..shared.words import HOW_TO_SIGN_IN, LOST_PLAYER, PROVING, made_up_name
from ..subscription import log
from ..tournament import LiveTournament
from .keyboard import interactive, read_line
from .options import Options
from .output import say, warn
from .site_address import address_for_links, server_behind
from .tokens import Tokens

T = TypeVar("T")
DEVICE = f"Terminal on {platform.system().replace('Darwin', 'macOS')}"
"""What the list of devices calls this one."""


class Banned(Forbidden):
    """The socket refuses a banned player's token, but it still fetches their data."""

    def __init__(self, server: str, token: str) -> None:
        super().__init__("This player is banned. To save their data, run: kibitz export", "banned")
        self.server, self.token = server, token


class Session:
    def __init__(self, client: Client, tokens: Tokens, options: Options, name: str | None) -> None:
        self.client, self.tokens, self.options = client, tokens, options
        self.warn: Callable[[str], object] = warn
        self.address = client.server
        """What links begin with."""
        self.signed_out: str | None = None
        """What was said about a token that the server doesn't know."""
        self._variants: list[Variant] = []
        self._name = name
        self._unknown: set[str] = set()
        self._replaced: str | None = None
        self._deleted = False

    async def sign_in_saved(self) -> Player | None:
        """Sign in with a token that is kept here. No player is made."""
        for token in self.tokens.read():
            if token in self._unknown:
                continue
            for offered in (token, *self.tokens.successors(token)):
                with suppress(Unauthenticated):
                    player = await self._sign_in(offered)
                    self._replaced = None if offered == token else token
                    if self._unknown:
                        self._explain(f"you are {player.name}, by an earlier token")
                    return player
            if not self._unknown:
                self._deleted = await self._was_deleted()
            self._unknown.add(token)
        return None

    async def _sign_in(self, token: str) -> Player:
        try:
            player = await sign_in_as(self.client, self._name, self.warn, token)
        except Forbidden as refusal:
            if refusal.reason != "banned" or self.tokens.role != "player":
                raise
            raise Banned(self.client.server, token) from None
        self.tokens.note_player(player.id)
        return player

    async def _was_deleted(self) -> bool:
        try:
            if player := self.tokens.last_player():
                await self.client.profile(player)
        except KibitzError as refusal:
            return refusal.reason == "player_deleted"
        return False

    async def finish_replacing(self) -> None:
        """Drop the old token if an earlier command replaced it, but never got the reply."""
        if self._replaced:
            async with self.tokens.lock():
                self.tokens.keep(str(self.client.token), instead_of=self._replaced)

    async def replace_token(self) -> None:
        """The new token is saved first, so a command that is killed meanwhile loses nothing."""
        old, new = str(self.client.token), secrets.token_hex(32)
        async with self.tokens.lock():
            self.tokens.keep_successor(old, new)
            self.tokens.keep(await self.client.replace_token(new), instead_of=old)

    def existing_player(self) -> Player:
        if self.client.player is None:
            raise KibitzError(
                f"You have no player on {self.client.server} yet. Play a game, choose a name with "
                "--name, or bring a player here with: kibitz login"
            )
        return self.client.player

    async def player(self) -> Player:
        """Who you are: a new player, if need be."""
        if self.client.player:
            return self.client.player
        async with self.tokens.lock():
            # Another command may have made one while this one waited for the lock.
            if player := await self.sign_in_saved():
                return player
            player = await self.client.sign_in(name=self._name, device=DEVICE)
            self.tokens.keep(str(self.client.token))
            self.tokens.note_player(player.id)
        if self._unknown:
            self._explain(f"you are now a new player, {player.name}")
        return player

    @property
    def newcomer(self) -> bool:
        """Whether the player is yet to be made, with no name given for them."""
        return not self.client.player and self._name is None

    async def named_player(self) -> Player:
        """As `player`, but others will see the name, so a newcomer at a terminal is asked."""
        offered = made_up_name()
        while self.newcomer and interactive():
            say(f"What should others call you? Type a name, or just Enter for {offered}.")
            try:
                self._name = read_name((await read_line()).strip() or offered)
            except ValueError as fault:
                say(f"Refused: {fault}.")
        return await self.player()

    async def entrant(self, live: LiveRace | LiveTournament) -> Player:
        """As `named_player`, but somebody who is about to be refused isn't asked for a name."""
        return await (self.player() if live.barred or live.state.over else self.named_player())

    async def start(self, variant: str, **terms: Any) -> LiveGame:
        request = self.client.start(variant, **terms)
        return await (with_deal_notice(request) if terms["winnable"] else request)

    async def fetch(self, path: str) -> bytes:
        return await http.get(self.client.server, path, self.client.token, patience=60)

    async def variants(self) -> list[Variant]:
        self._variants = self._variants or await self.client.variants()
        return self._variants

    async def variant(self, name: str) -> Variant:
        return variant_named(await self.variants(), name)

    def link(self, kind: str, name: str) -> str:
        return f"{self.address}/{kind}/{name}"

    def explain_guest(self) -> None:
        if self._unknown and not self.client.player:
            self._explain("you aren't signed in")

    def _explain(self, outcome: str) -> None:
        if self._deleted:
            self.signed_out = f"Your player was deleted, so {outcome}."
            if not self.client.player:
                self.signed_out += " Play a game, and you are a new player."
            self.warn(self.signed_out)
            return
        self.signed_out = (
            f"The server doesn't know your token, so {outcome}. This computer may have been "
            f"signed out. {HOW_TO_SIGN_IN}"
        )
        self.warn(f"{self.signed_out} (the token is still kept in {self.tokens.path})")


async def sign_in_as(
    client: Client, name: str | None, warn: Callable[[str], object], token: str | None = None
) -> Player:
    """A name that a moderator has replaced is passed over, since a script gives it every time."""
    try:
        return await client.sign_in(token=token, name=name)
    except Forbidden as refusal:
        if refusal.reason != "words_taken_away":
            raise
    player = await client.sign_in(token=token)
    warn(f"A moderator has replaced that name, so you are still {player.name}.")
    return player


@asynccontextmanager
async def open_session(
    options: Options, *, playing: bool = False, bot: str | None = None, links: bool = True
) -> AsyncIterator[Session]:
    """Connect. Only `playing` makes a player. A `bot`, by its name, is a player of its own.

    A command that prints no `links` needn't ask the server what they begin with.
    """
    server = await server_behind(options.address) if options.server else options.address
    tokens = Tokens(server, f"bot {bot}" if bot else "player")
    async with connect(server, guest=True, bot=bool(bot)) as client:
        session = Session(client, tokens, options, bot or options.name)
        if links:
            session.address = await address_for_links(server)
        await session.sign_in_saved()
        await session.finish_replacing()
        if playing:
            await session.player()
        session.explain_guest()
        link_reporter = asyncio.create_task(_report_link(session))
        log.addHandler(handler := _WarningHandler(session))
        try:
            yield session
        except Unauthenticated:
            if not client.player:
                raise
            lost = "The server no longer knows this bot. Run it again, and it is a new player."
            raise Unauthenticated(lost if bot else LOST_PLAYER) from None
        finally:
            link_reporter.cancel()
            log.removeHandler(handler)


class _WarningHandler(logging.Handler):
    """Gives the library's warnings to the session, so that none is printed over a full screen."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def emit(self, record: logging.LogRecord) -> None:
        self._session.warn(record.getMessage())


async def _report_link(session: Session) -> None:
    connected = True
    while True:
        await asyncio.sleep(0.5)
        # The full screen shows the link's state by itself.
        if session.client.connected != connected and session.warn is warn:
            connected = not connected
            warn("Connected again." if connected else "Connection lost; reconnecting.")


async def with_deal_notice(request: Awaitable[T]) -> T:
    """Await a request that needs a proven deal, and say why if it takes long."""
    return await with_notice(request, PROVING)


async def with_notice(request: Awaitable[T], notice: str, after_seconds: float = 2) -> T:
    timer = asyncio.get_running_loop().call_later(after_seconds, warn, notice)
    try:
        return await request
    finally:
        timer.cancel()
