"""Requests about following players, and about what they are playing."""

from collections.abc import Sequence

from kibitz_protocol import Playing, replies
from kibitz_protocol import requests as rq
from kibitz_protocol.replies import Ok

from ...ids import is_id
from ...lobby.channels import Channels
from ...players.accounts import no_such_player
from ...players.follows import Follows
from .. import limits
from ..session import Session
from ..subscriptions import FOLLOWING, Subject
from .registry import handles


@handles
async def follow(
    session: Session, request: rq.Follow | rq.ListFollowing, *, follows: Follows
) -> Ok:
    player = session.signed_in()
    if isinstance(request, rq.Follow):
        async with session.turn():
            await (follows.add if request.following else follows.remove)(player, request.player)
    following = await follows.followed(player.id)
    session.owe(len(following) / limits.ROWS_PER_UNIT)
    return replies.FollowingOk(id=request.id, following=following)


@handles
async def watch_player(session: Session, request: rq.WatchPlayer, *, channels: Channels) -> Ok:
    if not (is_id(request.player) and (playing := await channels.read([request.player]))):
        raise no_such_player()
    session.watching.make_room(("player", request.player))
    _watch(session, channels, ("player", request.player), playing)
    return replies.PlayingOk(id=request.id, playing=playing[0])


@handles
async def unwatch_player(session: Session, request: rq.UnwatchPlayer) -> Ok:
    session.watching.drop(("player", request.player))
    return Ok(id=request.id)


@handles
async def watch_following(
    session: Session, request: rq.WatchFollowing, *, channels: Channels, follows: Follows
) -> Ok:
    async with session.turn():
        following = await follows.followed(session.signed_in().id)
        session.owe(len(following) / limits.PLAYERS_PER_UNIT)
        playing = await channels.read([player.id for player in following])
    _watch(session, channels, FOLLOWING, playing)
    return replies.AllPlayingOk(id=request.id, playing=playing)


@handles
async def unwatch_following(session: Session, request: rq.UnwatchFollowing) -> Ok:
    session.watching.drop(FOLLOWING)
    return Ok(id=request.id)


def _watch(
    session: Session, channels: Channels, subject: Subject, playing: Sequence[Playing]
) -> None:
    feed = channels.admit(session.outbox, playing)
    session.watching.drop(subject)
    session.watching.add(subject, feed)
