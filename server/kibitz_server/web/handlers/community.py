"""Requests that report a player, moderate one, or delete one."""

from kibitz_protocol import Player, replies
from kibitz_protocol import requests as rq
from kibitz_protocol.errors import BadRequest
from kibitz_protocol.moderation import Action
from kibitz_protocol.replies import Ok

from ...community.deletion import Deletion
from ...community.moderation import Moderation
from ...community.reports import Reports
from ...players.accounts import Accounts
from ...store.search import folded
from ..session import Session
from .registry import handles

Moderating = rq.RenamePlayer | rq.Retitle | rq.Disqualify | rq.Ban | rq.Dismiss | rq.UndoAction


@handles
async def report(session: Session, request: rq.Report, *, reports: Reports) -> Ok:
    session.allow_report()
    await reports.take(session.signed_in(), request)
    return Ok(id=request.id)


@handles
async def moderate(session: Session, request: Moderating, *, moderation: Moderation) -> Ok:
    await moderation.check_moderator(by := session.signed_in())
    async with moderation.turn:
        return replies.ModeratedOk(id=request.id, actions=await _act(moderation, by, request))


async def _act(moderation: Moderation, by: Player, request: Moderating) -> list[Action]:
    match request:
        case rq.RenamePlayer():
            return await moderation.rename(by, request.player, request.name)
        case rq.Retitle():
            return await moderation.retitle(by, request.contest, request.title)
        case rq.Disqualify():
            return await moderation.disqualify(by, request.game)
        case rq.Ban():
            logged = await moderation.ban(by, request.player)
            if request.disqualify:
                logged += await moderation.disqualify_all(by, request.player)
            return logged
        case rq.Dismiss():
            return await moderation.dismiss(by, request.player, request.reason)
        case rq.UndoAction():
            return await moderation.undo(by, request.action)


@handles
async def delete_player(
    session: Session, request: rq.DeletePlayer, *, accounts: Accounts, deletion: Deletion
) -> Ok:
    player = await accounts.still_signed_in(session.own_credential())
    if folded(request.name) != folded(player.name):
        raise BadRequest(
            "That isn't your name, so nothing was deleted.", "name_not_yours", field="name"
        )
    with session.losing_token():
        await deletion.delete(player.id, by=player)
    return Ok(id=request.id)
