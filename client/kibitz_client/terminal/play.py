"""Playing a game, by keyboard and mouse."""

import asyncio
from functools import cached_property, partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from kibitz_protocol import Event
from kibitz_protocol.errors import KibitzError, Unauthenticated
from kibitz_protocol.notation import transfer
from kibitz_protocol.pages import Button

from ..game import LiveGame
from ..race import LiveRace
from . import words
from .board import Board
from .dialogs import Ask
from .hand import Grip, Hand, button_keys, extent, obvious, options, pile_keys
from .live import LivePage
from .paint import Marks
from .shell import Job

TYPE_AHEAD = 64
# A binding would run after later keys, and only if the board on show allowed it.
_IN_TURN = {"u": "undo", "h": "hint", "g": "finish"}
_RESIZES = {"minus": -1, "plus": 1, "equals_sign": 1}
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class PlayPage(LivePage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "undo", "Undo"),
        Binding("h", "hint", "Hint"),
        Binding("g", "finish", "Finish"),
        Binding("r", "resign", "Resign"),
        Binding("n", "new", "New game"),
        Binding("r", "replay", "Replay"),
        Binding("colon", "type", show=False),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "1, 2, 3 …": "Pick up from the pile with that key, or put down on it",
        "Same key twice": "Make the obvious move: home, if it can go there",
        "- +": "Hold fewer cards or more, as for an empty column",
        "Arrows, Enter": "Choose a pile without its key",
        "Mouse": "Drag, or click a card and then a pile, or double-click",
        "h": "Hint; Enter then plays it",
        "u": "Undo",
        "g": "Finish a game that is as good as won",
        ":": "Type a move, such as t3-t5x2",
        "r": "Resign; afterwards, see the replay",
        "n": "New game",
    }

    def __init__(self, live: LiveGame, race: LiveRace | None = None, winnable: bool = False):
        super().__init__(live, race)
        self._winnable = winnable
        self._intents = asyncio.Queue[Job](TYPE_AHEAD)
        self._cursor: str | None = None
        self._hint: str | None = None
        self._notice = ""

    @cached_property
    def hand(self) -> Hand:
        return Hand(self.variant.layout)

    @cached_property
    def keys(self) -> dict[str, str]:
        return pile_keys(self.variant.layout)

    @cached_property
    def buttons(self) -> dict[str, Button]:
        return button_keys(self.variant)

    def key_meanings(self) -> dict[str, str]:
        taps = {self.keys[p.id].title(): p.tap.title() for p in self.variant.layout.piles if p.tap}
        return taps | self.KEYS | {key: button.label for key, button in self.buttons.items()}

    def on_mount(self) -> None:
        for key, button in self.buttons.items():
            self._bindings.bind(key, f"press({button.move!r})", button.label)
        self.kibitz.playing = self.live
        self.attempt(self._obey)

    def advance(self, event: Event) -> None:
        super().advance(event)
        self._hint = None

    def marks(self) -> Marks:
        marks = super().marks()
        if self.game.outcome:
            return marks
        marks.keys, marks.cursor = self.keys, self._cursor
        if self._hint and (hinted := transfer(self._hint)):
            marks.held, marks.targets = (hinted.source, hinted.size), {hinted.target}
        elif self._hint:
            marks.targets = {p.id for p in self.variant.layout.piles if p.tap == self._hint}
        elif grip := self.hand.grip(self.game):
            marks.held = grip.pile, extent(self.game, grip)
            marks.targets = {move.target for move in options(self.game, grip)}
        return marks

    def draw(self) -> None:
        super().draw()
        self.status(self._notice or self._advice(), alert=bool(self._notice or self.game.stuck))

    def _advice(self) -> str:
        game = self.game
        if game.outcome:
            return words.ending(game)
        if self._hint:
            return f"Hint: {self._spell(self._hint)}. Enter plays it."
        if game.finishable:
            return "As good as won: press g to finish."
        if game.stuck:
            return "No moves remain. Undo (u) or resign (r)."
        if grip := self.hand.grip(game):
            return self._advice_holding(grip)
        if game.forced:
            return f"You must play one of these: {'; '.join(map(self._spell, game.forced))}."
        for key, button in self.buttons.items():
            if button.move in game.legal:
                return f"You may {button.label.lower()} now: press {key}."
        return "Press a pile's key and then another's, or drag a card. ? has the rules."

    def _advice_holding(self, grip: Grip) -> str:
        game = self.game
        if not (moves := options(game, grip)):
            return "That has no legal move. Esc puts it down."
        card = words.card(game.piles[grip.pile][-extent(game, grip)])
        keys = ", ".join(dict.fromkeys(self.keys.get(move.target, move.target) for move in moves))
        if not self.hand.held:
            return f"The {card} must move now: to {keys}."
        part = " (or part)" * (len({move.size for move in moves}) > 1)
        advice = f"The {card}{part} can go to {keys}."
        if best := obvious(game, grip):
            advice += f" Again: to {self.keys.get(best.target, best.target)}."
        anywhere = [move.target for move in options(game, Grip(grip.pile))]
        return advice + " -/+: how many." * (len(set(anywhere)) < len(anywhere))

    def _spell(self, move: str) -> str:
        """A move by its card and keys: `7♦ from v to 3`."""
        if not (parts := transfer(move)):
            return move
        source, target = (self.keys.get(pile, pile) for pile in parts[:2])
        return f"{words.card(words.head(self.game, move) or '')} from {source} to {target}"

    def _intend(self, job: Job) -> None:
        """Keys mean what they would after the moves before them, however slow the link."""
        if not self.client.connected:
            self.status("Reconnecting. Your game is safe.", alert=True)
        elif not self._intents.full():
            self._intents.put_nowait(job)

    async def _obey(self) -> None:
        while True:
            job = await self._intents.get()
            self._notice = ""
            try:
                await job()
            except Unauthenticated:
                raise
            except KibitzError as refusal:
                self._notice = refusal.message
                while not self._intents.empty():  # They counted on this one.
                    self._intents.get_nowait()
            self.draw()

    async def _play(self, move: str | None) -> None:
        self._hint = self.hand.held = None
        if move:
            await self.live.play(move)

    async def _point(self, at: Grip) -> None:
        self._hint = None
        if not self.live.over and (move := self.hand.point(self.live.state, at)):
            await self._play(move)

    async def _hold(self, grip: Grip | None) -> None:
        self._hint, self.hand.held = None, grip

    async def _resize(self, change: int) -> None:
        self.hand.resize(self.live.state, change)

    def on_key(self, event: events.Key) -> None:
        piles = {key: pile for pile, key in self.keys.items()}
        if event.key in piles:
            self._cursor = None
            self._intend(partial(self._point, Grip(piles[event.key])))
        elif action := _IN_TURN.get(event.key):
            event.stop()
            getattr(self, f"action_{action}")()
        elif button := self.buttons.get(event.key):
            event.stop()
            self.action_press(button.move)
        elif change := _RESIZES.get(event.key):
            self._intend(partial(self._resize, change))
        elif event.key == "enter":
            self._intend(partial(self._enter, self._cursor))
        elif event.key in _STEPS and not self.halted:
            self._move_cursor(*_STEPS[event.key])

    async def _enter(self, cursor: str | None) -> None:
        grip = self.hand.grip(self.live.state)
        if self._hint:
            await self._play(self._hint)
        elif cursor:
            await self._point(Grip(cursor))
        elif grip:
            self.hand.held = grip
            await self._point(grip)

    def _move_cursor(self, across: int, down: int) -> None:
        zones = self.query_one(Board).table.zones
        if self._cursor is None:
            self._cursor = min(zones, key=lambda pile: (-zones[pile].y, zones[pile].x))
        else:
            here = zones[self._cursor].offset
            away = {pile: zone.offset - here for pile, zone in zones.items()}
            ahead = [p for p, (x, y) in away.items() if y * down > 0 or (x * across > 0 and not y)]
            self._cursor = min(
                ahead, key=lambda p: (abs(away[p].y), abs(away[p].x)), default=self._cursor
            )
        self.draw()

    def on_board_pointed(self, message: Board.Pointed) -> None:
        async def point() -> None:
            game, held, at = self.live.state, self.hand.held, message.at
            # A click on another card that can move is a change of mind, not a wrong move.
            if held and options(game, at) and held.pile != at.pile:
                self.hand.held = (
                    held if self.hand.carry(game, held, at.pile) in game.legal else None
                )
            await self._point(at)

        self._intend(point)

    def on_board_lifted(self, message: Board.Lifted) -> None:
        self._intend(partial(self._hold, message.grip))

    def on_board_dropped(self, message: Board.Dropped) -> None:
        grip, target = message.grip, message.target
        self._intend(lambda: self._play(self.hand.carry(self.live.state, grip, target)))

    def offers(self) -> dict[str, bool]:
        game, playing = self.game, not self.game.outcome
        return {
            "undo": playing and game.undo,
            "hint": playing,
            "type": playing,
            "resign": playing,
            **{f"press {one.move}": one.move in game.legal for one in self.buttons.values()},
            "finish": game.finishable,
            "new": not game.race,
            "replay": not playing,
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return super().check_action(" ".join([action, *map(str, parameters)]), ())

    def action_back(self) -> None:
        if self.hand.held or self._hint or self._notice:
            self._hint, self.hand.held, self._notice = None, None, ""
            self.draw()
        else:
            super().action_back()

    def action_undo(self) -> None:
        self._intend(partial(self._hold, None))
        self._intend(self.live.undo)

    def action_press(self, move: str) -> None:
        self._intend(partial(self._play, move))

    def action_finish(self) -> None:
        self._intend(self.live.finish)

    def action_hint(self) -> None:
        async def hint() -> None:
            self.hand.held, self._hint = None, await self.live.hint()
            self._notice = "" if self._hint else "No move helps from here."

        self._intend(hint)

    def action_type(self) -> None:
        ask = Ask("Type a move, such as t3-t5x2:")
        self.app.push_screen(ask, lambda move: self._intend(partial(self._play, move)))

    def action_resign(self) -> None:
        self.confirm("Resign this game?", self.live.resign)

    def action_new(self) -> None:
        async def deal() -> None:
            game = self.game
            if not self.live.over:
                await self.live.resign()
            self.status("Dealing…")
            live = await self.client.start(
                game.variant, winnable=self._winnable, undo=game.undo, audience=game.audience
            )
            self.kibitz.replace(self, PlayPage(live, winnable=self._winnable))

        if self.live.over:
            self.start_game(deal)
        else:
            self.confirm("Resign this game and deal another?", deal)
