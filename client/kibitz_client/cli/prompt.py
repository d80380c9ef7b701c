"""Playing in line mode: moves come from standard input."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any

from kibitz_protocol import Variant
from kibitz_protocol.errors import (
    BadRequest,
    Forbidden,
    GameOver,
    IllegalMove,
    KibitzError,
    LimitReached,
    Sealed,
    Stale,
)
from kibitz_protocol.notation import quote

from ..client import audience_within
from ..game import LiveGame
from ..race import LiveRace
from ..shared import confirming, glossary, words
from ..shared.redeal import may_undo, redeal
from . import lines
from .keyboard import YES, interactive, read_line
from .output import say, warn
from .review_lines import new_deal, same_deal, show_review
from .session import Session, with_deal_notice

HELP = (
    "Type moves, one or several to a line:",
    "  t3-t5     move a card from one pile to another",
    "  t3-t5x2   move two cards",
    "  draw, d   draw from the stock",
    "  undo, u   take back a move",
    "  redo      play an undone move again",
    "  hint, h   suggest a move",
    "  finish    play out a game that is as good as won",
    "  resign    end the game",
    "  again     resign, and play the same deal again",
    "  new       resign, and play a new deal",
    "  review    after the game, say where it was lost",
    "  board     show every pile, from bottom to top (so does an empty line)",
    "  rules     explain the game",
    "  quit, q   leave the game, to resume it later",
)
_SHORT = {"d": "draw", "u": "undo", "h": "hint", "q": "quit", "exit": "quit", "?": "help"}
_REFUSALS = (BadRequest, Forbidden, GameOver, IllegalMove, LimitReached, Sealed, Stale)


class Prompt:
    """Plays one game after another. With the option `strict`, a refusal is an error.

    `before_prompt` may print news of its own each time that the player is asked for a move.
    With `to_confirm`, the end of each game says whether their win in that daily is confirmed.
    """

    def __init__(
        self,
        session: Session,
        live: LiveGame,
        race: LiveRace | None = None,
        before_prompt: Callable[[], None] = lambda: None,
        to_confirm: LiveRace | None = None,
    ) -> None:
        self._session, self._before_prompt = session, before_prompt
        self._prompts_after_end = interactive() and not race
        """Whether the prompt stays after the game, to offer another."""
        first_hint = race and race.state.hints and race.you and not race.you.hints
        self._hint_cost = words.HINT_COST if first_hint else ""
        """What the player is told before their first hint, if anything."""
        self._to_confirm = to_confirm
        self._begin(live)

    def _begin(self, live: LiveGame) -> None:
        self._live, self._shown, self._setbacks = live, live.state, live.setbacks
        lines.introduce(live.state, self._session.link("game", live.id))
        if live.state.deadline and not live.over:
            say(f"You have {words.clock(live.state.deadline - self._session.client.now())} left.")
        if self._to_confirm and self._to_confirm.confirm_ms and not live.state.custom:
            self._hint_cost = confirming.HINT_COST
            say(confirming.goal(self._to_confirm))

    async def play(self) -> None:
        """Play until the input ends or the player quits. A pipe or a race ends with the game."""
        try:
            if not self._live.over:
                say("Type a move, or help.")
            while line := await self._next_line(self._show_choices):
                if not await self._run_line(line):
                    break
        finally:
            await self._catch_up()
            if not (self._live.over or self._live._failure):
                say(how_to_resume(self._live, self._session.link("game", self._live.id)))
        if self._live.over and not (self._prompts_after_end or self._shown.race):
            await self._suggest_commands()

    async def _next_line(self, prompt: Callable[[], Awaitable[None]]) -> str:
        """Wait for a line. Meanwhile, print any moves made elsewhere, and a timeout."""
        line = None
        while self._prompts_after_end or not self._shown.outcome:
            await prompt()
            line = line or read_line()
            if self._shown.outcome:
                return await asyncio.shield(line)
            event = asyncio.ensure_future(self._live._link.until(self._has_news))
            either: list[asyncio.Future[Any]] = [line, event]
            try:
                await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            finally:
                event.cancel()
            if event.done():
                event.result()
                if self._live._failure:
                    raise self._live._failure
                await self._catch_up()
            if line.done():
                return line.result()
        return ""

    def _has_news(self) -> object:
        live = self._live
        return live.state.seq != self._shown.seq or live.setbacks != self._setbacks or live._failure

    async def _run_line(self, line: str) -> bool:
        typed = [_SHORT.get(word, word) for word in line.lower().split()] or ["board"]
        for place, word in enumerate(typed, 1):
            if word == "quit":
                return False
            try:
                await self._run_word(word)
            except _REFUSALS as refusal:
                if self._session.options.strict:
                    raise KibitzError(f"{quote(word)} was refused. {refusal.message}") from None
                rest = " The rest of the line was skipped." if place < len(typed) else ""
                say(f"Refused: {refusal.message}{rest}")
                break
            finally:
                await self._catch_up()
            if self._live.over:
                break
        return True

    async def _run_word(self, word: str) -> None:
        live = self._live
        match word:
            case "undo":
                await live.undo()
            case "redo":
                await live.redo()
            case "finish":
                await live.finish()
            case "resign":
                await live.resign()
            case "hint":
                await self._hint()
            case "again" | "new":
                await self._redeal(same=word == "again")
            case "review":
                await show_review(self._session, await self._session.client.record(live.id))
            case "board":
                lines.show_table(self._shown)
            case "rules":
                say(*(await self._variant()).rules.splitlines())
            case "help":
                buttons = (await self._variant()).buttons
                say(*HELP, *(f"  {one.move:9} {one.label}: see the rules" for one in buttons))
            case _ if word in live.state.legal:
                await live.play(word)
            case _:
                layout = (await self._variant()).layout
                await live.play(glossary.intended_move(live.state, layout, word))

    async def _variant(self) -> Variant:
        return await self._session.variant(self._shown.variant)

    async def _redeal(self, *, same: bool) -> None:
        if self._shown.race:
            raise Forbidden("A race has one deal, and one attempt at it.")
        client, winnable = self._session.client, bool(self._to_confirm)
        try:
            live = await with_deal_notice(redeal(client, self._live, same=same, winnable=winnable))
        finally:
            await self._catch_up()
        self._begin(live)

    async def _hint(self) -> None:
        async def ask() -> None:
            say("Take the hint? Type y or n.")

        if self._hint_cost:
            say(self._hint_cost)
            if interactive() and (await self._next_line(ask)).strip().lower() not in YES:
                return say("No hint was taken.")
            self._hint_cost = ""
        if move := await self._live.hint():
            say(f"Hint: {words.move_with_card(self._live.state, move)}.")
        else:
            say(f"Hint: no move helps. {words.NO_WAY_FORWARD} {self._next_steps()}")

    async def _catch_up(self) -> None:
        live = self._live
        if self._setbacks != live.setbacks:
            self._shown, self._setbacks = live.state, live.setbacks
            say("The game was set back, and now stands like this:")
            lines.show_table(self._shown)
        while self._shown.seq < live.state.seq:
            self._shown = lines.show_event(self._shown, await anext(live.events(self._shown.seq)))
            if self._shown.outcome and self._to_confirm:
                await self._say_whether_confirmed(self._to_confirm)

    async def _say_whether_confirmed(self, daily: LiveRace) -> None:
        why_not = await confirming.why_not_confirmed(self._session.client, daily, self._shown)
        say(confirming.verdict(daily, why_not))
        self._to_confirm, self._hint_cost = daily if daily.confirm_ms else None, ""

    async def _show_choices(self) -> None:
        game = self._shown
        if game.outcome:
            return say("Type again for the same deal, new for a new deal, review, or quit.")
        self._before_prompt()
        variant = await self._variant() if {*game.notes.values()} - {"safe"} else None
        if variant and (why := glossary.why_forced(game, variant)):
            say(why.text)
        say(
            "Legal: "
            + (", ".join(words.move_with_card(game, move) for move in game.legal) or "nothing")
        )
        for term, moves in glossary.choices(game, variant) if variant else []:
            say(f"  {term.label} ({', '.join(moves)}): {term.text}")
        if game.stuck:
            say(f"No moves remain that lead anywhere. {self._next_steps()}")
        if game.finishable:
            say("The game is as good as won: type finish.")

    def _next_steps(self) -> str:
        undo = "undo, " * may_undo(self._live.state)
        if self._shown.race:
            return f"Type {undo}{'or ' * bool(undo)}resign."
        return f"Type {undo}again for the same deal, new for a new deal, or resign."

    async def _suggest_commands(self) -> None:
        """On standard error, so that the result stays the last line of the output."""
        session, game = self._session, self._shown
        warn(f"Its review: kibitz review {session.link('game', game.id)}")
        with contextlib.suppress(KibitzError):
            warn(f"The same deal: {await same_deal(session, await session.client.record(game.id))}")
        with contextlib.suppress(KibitzError):
            audience = await audience_within(session.client, game.audience)
            warn(f"A new deal: {new_deal(session, game.variant, audience)}")


def how_to_resume(live: LiveGame, link: str) -> str:
    saved = "The game is saved" + (", and its clock runs on" if live.state.deadline else "")
    return f"{saved}. Resume it with: kibitz play --resume {link}"
