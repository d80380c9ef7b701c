"""Requests about a game's gallery."""

from kibitz_protocol import replies
from kibitz_protocol import requests as rq
from kibitz_protocol.replies import Ok

from ... import access
from ...games.cache import GameCache
from ...games.loaded import LoadedGame
from ..session import Session
from ..subscriptions import GalleryFeed
from .registry import handles


@handles
async def watch_gallery(session: Session, request: rq.WatchGallery, *, game_cache: GameCache) -> Ok:
    await session.load(request.game)
    await session.check_gallery(session.player, await game_cache.current(request.game))
    gallery = game_cache.gallery(await game_cache.get(request.game))
    session.watching.make_room(("gallery", request.game))
    session.watching.add(("gallery", request.game), GalleryFeed(game_cache, request.game))
    gallery.watchers.add(session.outbox)
    return replies.GalleryOk(id=request.id, gallery=gallery.view())


@handles
async def unwatch_gallery(session: Session, request: rq.UnwatchGallery) -> Ok:
    session.watching.drop(("gallery", request.game))
    return Ok(id=request.id)


@handles
async def react(session: Session, request: rq.React, *, game_cache: GameCache) -> Ok:
    game_cache.gallery(await _admitted(session, request.game, game_cache)).react(request.reaction)
    return Ok(id=request.id)


@handles
async def call(session: Session, request: rq.Call, *, game_cache: GameCache) -> Ok:
    loaded = await _admitted(session, request.game, game_cache)
    await loaded.check_call(request.seq, request.move)
    game_cache.gallery(loaded).call(session.signed_in().id, request.move)
    return Ok(id=request.id)


async def _admitted(session: Session, game: str, game_cache: GameCache) -> LoadedGame:
    """Check access only if the gallery isn't watched yet, so a crowd's calls cost no query."""
    player = session.signed_in()
    await session.load(game)
    if not access.owns(player, (await game_cache.get(game)).row):
        await session.pace_gallery_request()
    if ("gallery", game) not in session.watching:
        await session.check_gallery(player, await game_cache.current(game))
    return await game_cache.get(game)
