"""Playing in line mode: moves come from standard input."""

import asyncio
from collections.abc import Callable
from typing import Any

from kibitz_protocol import Variant
from kibitz_protocol.errors import (
    BadRequest,
    Forbidden,
    GameOver,
    IllegalMove,
    LimitReached,
    Stale,
)

from ..game import LiveGame
from ..race import LiveRace
from ..terminal import words
from . import lines
from .keyboard import interactive, read_line
from .output import say
from .session import Session

HELP = (
    "Type moves, one or several to a line:",
    "  t3-t5     move a card from one pile to another",
    "  t3-t5x2   move two cards",
    "  draw, d   draw from the stock",
    "  undo, u   take back a move",
    "  hint, h   suggest a move",
    "  finish    play out a game that is as good as won",
    "  resign    end the game",
    "  board     show every pile, from bottom to top (so does an empty line)",
    "  rules     explain the game",
    "  quit, q   leave the game, to resume it later",
)
_SHORT = {"d": "draw", "u": "undo", "h": "hint", "q": "quit", "exit": "quit", "?": "help"}
_REFUSALS = (BadRequest, Forbidden, GameOver, IllegalMove, LimitReached, Stale)


class Prompt:
    def __init__(self, opened: Session, live: LiveGame, race: LiveRace | None = None) -> None:
        self._opened, self._live = opened, live
        self._told = live.state
        self._hint_costs = bool(race and race.state.hints and race.you and not race.you.hints)

    async def play(self) -> None:
        """Until the game ends, the input ends or the player quits."""
        link = self._opened.link("game", self._live.id)
        lines.introduce(self._told, link)
        if self._told.deadline and not self._live.over:
            say(f"You have {words.clock(self._told.deadline - self._opened.client.now())} left.")
        try:
            if not self._live.over:
                say("Type a move, or help.")
            while not self._told.outcome and (line := await self._next_line(self._offer)):
                if not await self._obey_line(line.decode("utf-8-sig", "replace")):
                    break
        finally:
            await self._catch_up()
            if not self._live.over:
                say(how_to_resume(self._live, link))

    async def _next_line(self, prompt: Callable[[], None]) -> bytes:
        """Meanwhile, tell of moves made elsewhere and of time running out."""
        line = read_line()
        while not self._told.outcome:
            prompt()
            event = asyncio.ensure_future(anext(self._live.events(self._told.seq)))
            either: list[asyncio.Future[Any]] = [line, event]
            try:
                await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            finally:
                event.cancel()
            if event.done():
                event.result()
                await self._catch_up()
            if line.done():
                return line.result()
        return b""

    async def _obey_line(self, line: str) -> bool:
        typed = [_SHORT.get(word, word) for word in line.lower().split()] or ["board"]
        for place, word in enumerate(typed, 1):
            if word == "quit":
                return False
            try:
                await self._obey(word)
            except _REFUSALS as refusal:
                rest = " The rest of the line was skipped." if place < len(typed) else ""
                say(f"Refused: {refusal.message}{rest}")
                break
            finally:
                await self._catch_up()
            if self._live.over:
                break
        return True

    async def _obey(self, word: str) -> None:
        live = self._live
        match word:
            case "undo":
                await live.undo()
            case "finish":
                await live.finish()
            case "resign":
                await live.resign()
            case "hint":
                await self._hint()
            case "board":
                lines.show_table(self._told)
            case "rules":
                say(*(await self._variant()).rules.splitlines())
            case "help":
                buttons = (await self._variant()).buttons
                say(*HELP, *(f"  {one.move:9} {one.label}: see the rules" for one in buttons))
            case _:
                await live.play(word)

    async def _variant(self) -> Variant:
        variants = await self._opened.client.variants()
        return next(variant for variant in variants if variant.id == self._told.variant)

    async def _hint(self) -> None:
        if self._hint_costs:
            say(words.HINT_COST)
            if interactive():
                answer = await self._next_line(lambda: say("Take the hint? Type y or n."))
                if answer.strip().lower() not in (b"y", b"yes"):
                    return say("No hint was taken.")
            self._hint_costs = False
        move = await self._live.hint()
        say(f"Hint: {words.offer(self._live.state, move) if move else 'no move helps'}.")

    async def _catch_up(self) -> None:
        while self._told.seq < self._live.state.seq:
            self._told = lines.tell(self._told, await anext(self._live.events(self._told.seq)))

    def _offer(self) -> None:
        game = self._told
        say("Legal: " + (", ".join(words.offer(game, move) for move in game.legal) or "nothing"))
        if game.stuck:
            say("No moves remain that lead anywhere: undo or resign.")
        if game.finishable:
            say("The game is as good as won: type finish.")


def how_to_resume(live: LiveGame, link: str) -> str:
    saved = "The game is saved" + (", and its clock runs on" if live.state.deadline else "")
    return f"{saved}. Resume it with: kibitz play --resume {link}"
