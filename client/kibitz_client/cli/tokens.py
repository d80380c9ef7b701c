"""The tokens kept for one server, in a file that only their owner can read."""

import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import orjson
import platformdirs
from filelock import AsyncFileLock

from kibitz_protocol import codec
from kibitz_protocol.errors import KibitzError
from kibitz_protocol.notation import read_text

from ..subscription import log

EARLIER_KEPT = 10
SUCCESSORS_KEPT = 5


def _folder() -> Path:
    return platformdirs.user_config_path("kibitz", appauthor=False)


def servers_known() -> list[str]:
    """Those for which tokens are kept, the latest to get one first."""
    with suppress(OSError):
        files = sorted(_folder().glob("http*.json"), key=os.path.getmtime, reverse=True)
        return [unquote(file.stem) for file in files]
    return []


class Tokens:
    """The tokens of one `role`, which is the player or one of their bots, the current one first.

    Earlier ones are kept, because a token may be the only way to a player, and a server that
    doesn't know it today may only be running on another database. Each is tried in turn, so beyond
    `EARLIER_KEPT` the oldest move to a file beside this one, with a warning.

    A token's successors are those that the server has been asked to put in its place, by a command
    that never heard the answer.
    """

    def __init__(self, server: str, role: str = "player") -> None:
        if urlsplit(server).hostname == "localhost":
            server = server.replace("localhost", "127.0.0.1")
        self.path = _folder() / f"{quote(server, safe='')}.json"
        self.role = role

    def exist(self) -> bool:
        """Whether any are kept for this server, in any role."""
        return os.path.exists(self.path)

    def last_player(self) -> str | None:
        """The id of the player who last signed in, by which to learn of their deletion."""
        with suppress(OSError, ValueError):
            if self.role == "player":
                return self.path.with_suffix(".id").read_text("ascii").strip() or None
        return None

    def note_player(self, player: str) -> None:
        if self.role == "player" and player != self.last_player():
            # Only a message needs it, so a folder that can't be written is no error.
            with suppress(OSError):
                self.path.with_suffix(".id").write_text(player, "ascii", "replace")

    def read(self) -> list[str]:
        return self._roles().get(self.role, [])

    def successors(self, token: str) -> list[str]:
        return self._roles().get(f"after {token}", [])

    def keep(self, token: str, *, instead_of: str | None = None) -> None:
        """Make `token` the current one. Hold the `lock`."""
        roles = self._roles()
        earlier = [one for one in roles.get(self.role, []) if one not in (token, instead_of)]
        roles[self.role] = [token, *earlier[:EARLIER_KEPT]]
        roles.pop(f"after {instead_of}", None)
        for oldest in earlier[EARLIER_KEPT:]:
            self._set_aside([oldest, *roles.pop(f"after {oldest}", [])])
        self._write(roles)

    def keep_successor(self, token: str, successor: str) -> None:
        """Before asking the server to replace `token`. Hold the `lock`."""
        successors = [successor, *self.successors(token)][:SUCCESSORS_KEPT]
        self._write(self._roles() | {f"after {token}": successors})

    def _set_aside(self, tokens: list[str]) -> None:
        path = self.path.with_suffix(".old")
        with open(path, "a", encoding="utf-8", opener=partial(os.open, mode=0o600)) as file:
            file.writelines(f"{token} ({self.role})\n" for token in tokens)
            file.flush()
            os.fsync(file.fileno())
        log.warning(
            f"Only {EARLIER_KEPT} earlier tokens are tried, so the oldest has moved to {path}. "
            "To be that player again, give it to: kibitz login"
        )

    def _write(self, roles: dict[str, list[str]]) -> None:
        descriptor, draft = tempfile.mkstemp(dir=self.path.parent)  # Its mode is 0600.
        try:
            with open(descriptor, "wb") as file:
                file.write(orjson.dumps(roles, option=orjson.OPT_INDENT_2))
                file.flush()
                os.fsync(descriptor)
            os.replace(draft, self.path)
        finally:
            Path(draft).unlink(missing_ok=True)

    @asynccontextmanager
    async def lock(self) -> AsyncIterator[None]:
        """Keep other commands from changing the file. It also proves that it can be written."""
        lock = AsyncFileLock(self.path.with_suffix(".lock"), mode=0o600, run_in_executor=False)
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            await lock.acquire()
        except OSError as error:
            raise self._unusable(error) from None
        try:
            yield
        finally:
            await lock.release()

    def _roles(self) -> dict[str, list[str]]:
        try:
            text = read_text(self.path.read_bytes())
            return codec.decode(dict[str, list[str]], orjson.loads(text))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise self._unusable(error) from None
        except ValueError:
            raise KibitzError(
                f"{self.path} is damaged. Mend it, or move it away to start as a new player."
            ) from None

    def _unusable(self, error: OSError) -> KibitzError:
        return KibitzError(
            f"Your token can't be kept in {self.path.parent}: {error.strerror}. "
            "Set XDG_CONFIG_HOME to a folder of your own."
        )
