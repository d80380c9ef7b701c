"""`kibitz notices`: what happened while the player was away."""

import click

from .groups import kibitz
from .notice_lines import show_notice
from .options import Options, command, json_option
from .output import say, say_json, warn
from .session import open_session


@command(kibitz)
@click.option("--keep", is_flag=True, help="Leave them unread.")
@json_option
async def notices(options: Options, keep: bool, json: bool) -> None:
    """List your unread notices, such as duels' results and rematches, and mark them as read."""
    async with open_session(options) as session:
        unread = await session.client.unread_notices() if session.client.player else []
        if not unread:
            return (warn if json else say)("You have no unread notices.")
        for notice in unread:
            if json:
                say_json(notice)
            else:
                show_notice(session, notice)
        if not keep:
            await session.client.read_notices(unread[-1].id)
