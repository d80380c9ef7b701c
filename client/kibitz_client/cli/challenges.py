"""Playing the deal of somebody's game, from a link that invites you to beat it."""

from kibitz_protocol import Challenge

from ..shared import words
from .options import Target
from .output import say
from .prompt import Prompt
from .screen import fill_screen
from .session import Session


async def play_against(session: Session, target: Target) -> None:
    challenge = await session.client.challenge(target.id, key=target.key)
    await session.player()
    live, to_beat = await session.client.start_challenge(challenge), _result_to_beat(challenge)
    if session.options.full_screen:
        await fill_screen(session, live, to_beat)
    else:
        say(to_beat)
        await Prompt(session, live).play()


def _result_to_beat(challenge: Challenge) -> str:
    result = words.result(challenge.outcome, challenge.elapsed_ms)
    result += f", {challenge.home} home" * (challenge.outcome != "won")
    result += ", assisted" * challenge.assisted + ", unconfirmed" * challenge.unconfirmed
    return f"To beat on this deal: {words.name_of(challenge.player)}, {result}."
