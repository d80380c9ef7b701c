"""Requests about a game's gallery."""

from kibitz_protocol import replies
from kibitz_protocol import requests as rq
from kibitz_protocol.replies import Ok

from ... import access
from ...games.table import Table
from ..session import Session
from ..subscriptions import GalleryFeed
from .registry import handles


@handles
async def watch_gallery(session: Session, request: rq.WatchGallery) -> Ok:
    tables = session.club.tables
    await session.load(request.game)
    await session.check_gallery(session.player, await tables.current(request.game))
    gallery = tables.gallery(await tables.get(request.game))
    session.watching.make_room(("gallery", request.game))
    session.watching.add(("gallery", request.game), GalleryFeed(tables, request.game))
    gallery.watchers.add(session.outbox)
    return replies.GalleryOk(id=request.id, gallery=gallery.view())


@handles
async def unwatch_gallery(session: Session, request: rq.UnwatchGallery) -> Ok:
    session.watching.drop(("gallery", request.game))
    return Ok(id=request.id)


@handles
async def react(session: Session, request: rq.React) -> Ok:
    session.club.tables.gallery(await _admitted(session, request.game)).react(request.reaction)
    return Ok(id=request.id)


@handles
async def call(session: Session, request: rq.Call) -> Ok:
    table = await _admitted(session, request.game)
    await table.check_call(request.seq, request.move)
    session.club.tables.gallery(table).call(session.signed_in().id, request.move)
    return Ok(id=request.id)


async def _admitted(session: Session, game: str) -> Table:
    """Whoever watches a gallery has been let in, so a crowd's calls never reach the store."""
    player, tables = session.signed_in(), session.club.tables
    await session.load(game)
    if not access.owns(player, (await tables.get(game)).row):
        await session.heckle()
    if ("gallery", game) not in session.watching:
        await session.check_gallery(player, await tables.current(game))
    return await tables.get(game)
