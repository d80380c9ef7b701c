"""Playing a game."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from kibitz_protocol.notation import transfer

from ..gallery import LiveGallery
from ..game import LiveGame
from ..race import LiveRace
from ..shared import glossary, words
from ..shared.redeal import may_undo, redeal
from .chart import RED
from .dialogs import Ask, Confirm
from .gallery import reaction_lines
from .hand import Grip, extent, obvious, options
from .move_input import MoveInputPage
from .text import DIM, GOLD, plain, wrapped


class PlayPage(MoveInputPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "undo", "Undo"),
        Binding("U", "redo", "Redo"),
        Binding("h", "hint", "Hint"),
        Binding("g", "finish", "Finish"),
        Binding("r", "resign", "Resign"),
        Binding("n", "new", "New"),
        Binding("o", "again", "Again"),
        Binding("e", "review", "Review"),
        Binding("r", "replay", "Replay"),
        Binding("i", "reactions", show=False),
        Binding("colon", "type", show=False),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "1, 2, 3 …": "Pick up from the pile with that key, or put down on it",
        "Same key twice": "Make the obvious move: home, if it can go there",
        "- +": "Hold fewer cards or more, as for an empty column",
        "Arrows, Enter": "Choose a pile without its key",
        "Mouse": "Drag, or click a card and then a pile, or double-click",
        "h": "Hint; Enter then plays it",
        "u, U": "Undo; redo",
        "g": "Finish a game that is as good as won",
        ":": "Type a move, such as t3-t5x2",
        "r": "Resign; afterwards, see the replay",
        "n": "New game",
        "o": "Start over: the same deal again, as practice",
        "e": "Afterwards, the review: where was it lost?",
        "i": "Hide your spectators' reactions, or show them",
    }

    QUEUED_KEYS: ClassVar[dict[str, str]] = {"u": "undo", "U": "redo", "h": "hint", "g": "finish"}
    OFFLINE = "Reconnecting. Your game is safe, but takes no moves until then."

    def __init__(self, live: LiveGame, race: LiveRace | None = None) -> None:
        super().__init__(live, race)
        self._gallery: LiveGallery | None = None
        self._listening = False
        self._hints_agreed = False

    def key_meanings(self) -> dict[str, str]:
        taps = {self.keys[p.id].title(): p.tap.title() for p in self.variant.layout.piles if p.tap}
        return taps | self.KEYS | {key: button.label for key, button in self.buttons.items()}

    def on_mount(self) -> None:
        for key, button in self.buttons.items():
            self._bindings.bind(key, f"press({button.move!r})", button.label)
        self.kibitz.playing = self.live

    async def make(self, move: str) -> None:
        await self.live.play(move)

    def tick(self) -> None:
        """A gallery costs the server something, so it is asked for only once there is a crowd."""
        wanted = bool(self.live.watchers) and not (self.game.race or self.kibitz.reactions_hidden)
        if wanted != self._listening:
            self._listening = wanted
            self.run_job(partial(self._listen, wanted), group="gallery")
        super().tick()

    async def _listen(self, wanted: bool) -> None:
        before, self._gallery = self._gallery, None
        if wanted:
            self._gallery = await self.live.gallery()
        elif before:
            await before.close()

    def side(self) -> list[Text]:
        game, lines = self.game, super().side()
        if why := glossary.why_forced(game, self.variant):
            lines += [Text(), *wrapped(why.text), Text()]
        for term, moves in glossary.choices(game, self.variant):
            title = f"{term.label}: {' '.join(dict.fromkeys(map(self._key_to, moves)))}"
            lines += [*wrapped(title, f"bold {RED if term.costly else GOLD}"), *wrapped(term.text)]
        if self._gallery and (counts := reaction_lines(self._gallery.state, with_keys=False)):
            lines += [Text(), *counts, plain("i hides these", DIM)]
        return lines

    def _key_to(self, move: str) -> str:
        """The key that completes a move."""
        if parts := transfer(move):
            return self.keys.get(parts.target, parts.target)
        return next((key for key, one in self.buttons.items() if one.move == move), move)

    def draw(self) -> None:
        super().draw()
        news = self._notice or self._waiting
        if self._notice == self.OFFLINE and self._waiting:
            news = f"Reconnecting. {self._waiting}"
        self.status(news or self._advice(), alert=bool(news or self.game.stuck))

    def _advice(self) -> str:
        game = self.game
        if game.outcome:
            return f"{words.ending(game)} {self.next_steps()}"
        if self._hint:
            return f"Hint: {self._move_in_keys(self._hint)}. Enter plays it."
        if game.finishable:
            return "As good as won: press g to finish."
        if game.stuck:
            return f"No moves remain. {self.next_steps()}"
        if grip := self.hand.grip(game):
            return self._advice_holding(grip)
        if game.forced:
            moves = "; ".join(map(self._move_in_keys, game.forced))
            return f"{self._why_forced()}You must play one of these: {moves}."
        for key, button in self.buttons.items():
            if button.move in game.legal:
                return f"You may {button.label.lower()} now: press {key}."
        return self.general_advice()

    def general_advice(self) -> str:
        """What to say when the board calls for nothing in particular."""
        return "Press a pile's key and then another's, or drag a card. ? has the rules."

    def next_steps(self) -> str:
        can = self.enabled_actions()
        ways = {
            "undo (u)": may_undo(self.live.state),
            "review it (e)": can["review"],
            "play the same deal again (o)": can["again"],
            "a new deal (n)": can["new"],
            "resign (r)": can["resign"] and not can["new"],
        }
        if not (offered := [way for way, open_ in ways.items() if open_]):
            return ""
        *first, last = offered
        return f"{' or '.join(filter(None, [', '.join(first), last]))}.".capitalize()

    def _why_forced(self) -> str:
        why = glossary.why_forced(self.game, self.variant)
        return f"{why.label}. " if why else ""

    def _choice(self, move: str) -> str:
        """`a (lift)`"""
        term = self.variant.glossary.get(self.game.notes.get(move, ""))
        return self._key_to(move) + (f" ({term.label.lower()})" if term else "")

    def _advice_holding(self, grip: Grip) -> str:
        game = self.game
        if not (moves := options(game, grip)):
            return "That has no legal move. Esc puts it down."
        card = words.card(game.piles[grip.pile][-extent(game, grip)])
        keys = ", ".join(dict.fromkeys(self._choice(str(move)) for move in moves))
        if not self.hand.held:
            return f"{self._why_forced()}The {card} must move now: to {keys}."
        part = " (or part)" * (len({move.size for move in moves}) > 1)
        advice = f"The {card}{part} can go to {keys}."
        if best := obvious(game, grip):
            advice += f" Again: to {self.keys.get(best.target, best.target)}."
        anywhere = [move.target for move in options(game, Grip(grip.pile))]
        return advice + " -/+: how many." * (len(set(anywhere)) < len(anywhere))

    def _move_in_keys(self, move: str) -> str:
        """A move by its card and keys: `7♦ from v to 3`."""
        if not (parts := transfer(move)):
            return move
        source, target = (self.keys.get(pile, pile) for pile in parts[:2])
        return f"{words.card(words.moved_card(self.game, move) or '')} from {source} to {target}"

    def enabled_actions(self) -> dict[str, bool]:
        game, playing = self.game, not self.game.outcome
        revealed = not game.race or bool(self.race and self.race.state.over and not playing)
        return {
            "undo": playing and game.undo,
            "redo": bool(game.redo),
            "hint": playing,
            "type": playing,
            "resign": playing,
            **{f"press {one.move}": one.move in game.legal for one in self.buttons.values()},
            "finish": game.finishable,
            "new": not game.race,
            "again": revealed,
            "review": revealed and not playing,
            "reactions": not game.race,
            "replay": not playing,
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return super().check_action(" ".join([action, *map(str, parameters)]), ())

    def action_undo(self) -> None:
        self._enqueue(partial(self._hold, None))
        self._enqueue(self.live.undo)

    def action_redo(self) -> None:
        self._enqueue(partial(self._hold, None))
        self._enqueue(self.live.redo)

    def action_finish(self) -> None:
        self._enqueue(self.live.finish)

    def hint_cost(self) -> str:
        """What the player must agree to before their first hint, if anything."""
        return ""

    def action_hint(self) -> None:
        def agreed(_: bool) -> None:
            self._hints_agreed = True
            self.action_hint()

        async def hint() -> None:
            self.hand.held, self._hint = None, await self.live.hint()
            self._notice = "" if self._hint else f"{words.NO_WAY_FORWARD} {self.next_steps()}"

        if not self._hints_agreed and self.enabled_actions()["hint"] and (cost := self.hint_cost()):
            self.ask(Confirm(f"{cost} Take the hint?"), agreed)
        else:
            self._enqueue(hint)

    def action_type(self) -> None:
        ask = Ask("Type a move, such as t3-t5x2:")
        self.app.push_screen(ask, lambda move: self._enqueue(partial(self._play, move)))

    def action_resign(self) -> None:
        self.confirm("Resign this game?", self.live.resign)

    def action_reactions(self) -> None:
        hidden = self.kibitz.reactions_hidden = not self.kibitz.reactions_hidden
        self.status("Reactions are hidden. i shows them." if hidden else "Reactions are shown.")

    def action_new(self) -> None:
        self._redeal("deal another", same=False)

    def action_again(self) -> None:
        self._redeal("play the same deal again", same=True)

    def page_for(self, live: LiveGame) -> "PlayPage":
        """The page for a game that is dealt in this one's place."""
        return PlayPage(live)

    def _redeal(self, purpose: str, *, same: bool) -> None:
        async def deal() -> None:
            self.status("Dealing…")
            live = await redeal(self.client, self.live, same=same)
            self.kibitz.replace(self, self.page_for(live))

        if self.live.over:
            self.start_game(deal)
        else:
            self.confirm(f"Resign this game and {purpose}?", deal)
