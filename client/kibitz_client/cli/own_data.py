"""Saving the zip file of all that the server holds about the player."""

import asyncio
import os
import tempfile
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from datetime import date
from itertools import count
from pathlib import Path

from kibitz_protocol.errors import KibitzError

from .. import http
from ..link import Disconnected
from .keyboard import agrees, interactive
from .options import Options
from .output import say
from .session import Banned, open_session

PATIENCE = 60


async def save_own_data(options: Options, path: Path | None, *, replace: bool) -> None:
    if path is not None and await asyncio.to_thread(os.path.lexists, path):
        replace = await _may_replace(path, asked_to=replace)
    try:
        async with open_session(options, links=False) as session:
            session.existing_player()
            server, token = session.client.server, session.client.token
    except Banned as ban:
        server, token = ban.server, ban.token
    pieces = http.pieces(server, http.route("players", "me", "export"), token, PATIENCE)
    path = path or _unused_name()
    try:
        await _save(pieces, path, replace=replace)
    except Disconnected:
        raise KibitzError("The download was cut short, so nothing was saved. Try again.") from None
    except OSError as error:
        raise KibitzError(f"Your data can't be saved as {path}: {error.strerror}.") from None
    say(f"Your data is saved in {path}")


async def _may_replace(path: Path, *, asked_to: bool) -> bool:
    """True, or else it raises."""
    if not await asyncio.to_thread(path.is_file):  # Renaming would replace a device or a pipe.
        raise KibitzError(f"{path} isn't an ordinary file. Give another name.")
    if asked_to:
        return True
    if not interactive():
        raise KibitzError(f"{path} already exists. Give another name, or add --replace.")
    if not await agrees(f"{path} already exists. Replace it?"):
        raise KibitzError("Nothing was saved.")
    return True


def _unused_name() -> Path:
    stem = f"kibitz-{date.today()}"
    names = (f"{stem}-{number}.zip" if number > 1 else f"{stem}.zip" for number in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))


async def _save(pieces: AsyncGenerator[bytes, None], path: Path, *, replace: bool) -> None:
    """The file gets its name only once it is whole."""
    descriptor, draft = tempfile.mkstemp(".part", ".kibitz-", path.parent)  # Its mode is 0600.
    try:
        with os.fdopen(descriptor, "wb") as file:
            async with aclosing(pieces):
                async for piece in pieces:
                    file.write(piece)
            file.flush()
            os.fsync(descriptor)
        if not replace:
            # Claiming the name fails if a file has taken it during the download. A hard link
            # would do that in one step, but a memory stick may have none.
            os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)
