"""A game that needs no server."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, Self

from kibitz_protocol import Dealt, Ended, Event, Game, Moved, Player, Undone
from kibitz_protocol.errors import BadRequest, GameOver, IllegalMove, bad_field
from kibitz_protocol.events import Board, part, redo_after
from kibitz_protocol.notation import FACE_DOWN, Misread, read_move

from .catalogue import EXPERTS, rules_for
from .shared.deals import supplied
from .shared.hints import KeptLine, kept
from .shared.inference import known_deal
from .shared.play import Play, view

Seed = int | str | None
_ID = "offline"


@dataclass
class _Step:
    """An event that is worked out only if somebody looks, which a search mostly doesn't."""

    play: Play
    kind: type[Event]
    fields: dict[str, Any]
    before: "_Step | None" = None
    seq: int = 1
    moves: int = 0
    redo: Sequence[str] = ()

    @cached_property
    def event(self) -> Event:
        facts = self.play.facts(search=self.before is not None) | self.fields
        return self.kind(
            game=_ID, seq=self.seq, at=0, piles=self.play.shown, moves=self.moves, **facts
        )


class Solitaire:
    """One game, under the server's own rules.

    It is dealt from `deal` or a FreeCell `number`, or else shuffled: the same way each time for a
    `seed`. Raises `BadRequest` for an unknown variant, or a deal that can't be read.
    """

    def __init__(
        self,
        variant: str = "klondike",
        *,
        seed: Seed = None,
        deal: str | None = None,
        number: int | None = None,
    ) -> None:
        rules, custom = rules_for(variant), deal is not None or number is not None
        if custom:
            self._cards = supplied(rules, deal, number)
        else:
            self._cards = tuple(Random(seed).sample(rules.deck, len(rules.deck)))
        self._terms: dict[str, Any] = {
            "variant": variant,
            "player": Player(id=_ID, name="Offline", bot=True),
            "race": None,
            "audience": "nobody",
            "custom": custom,
            "undo": True,
            "commitment": "",
            "started_at": 0,
            "deadline": None,
            "winnable": False,
        }
        self._step = _Step(Play.dealt(rules, self._cards), Dealt, self._terms)
        self._hinted: KeptLine | None = None

    @classmethod
    def sample(cls, history: Sequence[Event], *, seed: Seed = None) -> Self:
        """A game with the same events, from its deal on, and its unseen cards drawn at random."""
        if not history or not isinstance(first := history[0], Dealt):
            raise BadRequest(
                "A history starts with its `dealt` event. Watch with since=0.",
                "history_without_deal",
            )
        rules = rules_for(first.variant)
        known = known_deal(rules, history)
        unseen = list((Counter(rules.deck) - Counter(known)).elements())
        Random(seed).shuffle(unseen)
        game = cls(
            first.variant, deal=" ".join(unseen.pop() if one == FACE_DOWN else one for one in known)
        )
        for event in history:
            if isinstance(event, Moved):
                game._move(event.move)
            elif isinstance(event, Undone):
                game.undo()
        return game

    @property
    def deal(self) -> str:
        """Every card in order, the face-down ones too."""
        return " ".join(self._cards)

    @property
    def legal(self) -> list[str]:
        """The legal moves, at far less cost than `game`."""
        return self._step.play.rules.legal(self._step.play.position)

    @property
    def won(self) -> bool:
        return self._step.play.rules.won(self._step.play.position)

    @property
    def game(self) -> Game:
        """What a player would see online. Its times are all 0."""
        board = part(self._ending() or self._step.event, Board)
        board["piles"] = {
            name: list(cards) for name, cards in view(self._step.play.position).items()
        }
        result = ("won", 0) if self.won else (None, None)
        board["redo"] = list(self._step.redo)
        return Game(id=_ID, outcome=result[0], elapsed_ms=result[1], **board, **self._terms)

    @property
    def history(self) -> list[Event]:
        """Its events, as a player would have had them online."""
        events: list[Event] = [ending] if (ending := self._ending()) else []
        step: _Step | None = self._step
        while step:
            events.append(step.event)
            step = step.before
        return events[::-1]

    def play(self, move: str) -> None:
        """Raises `IllegalMove`, saying why; `BadRequest` for what is no move; or `GameOver`."""
        if move not in (legal := self.legal):
            if self.won:
                raise GameOver("The game is over: you have won.", "game_over")
            try:
                move = read_move(move)
            except Misread as fault:
                raise bad_field("move", fault) from None
            if move not in legal:
                raise self._step.play.rules.why_not(self._step.play.position, move)
        self._move(move)

    def undo(self) -> None:
        """Take back the latest move that stands, even a winning one. Raises `IllegalMove`."""
        last = self._step
        if not last.play.way.moves:
            raise IllegalMove("There is no move to undo.", "nothing_to_undo")
        move, play = last.play.undone()
        redo = redo_after(last.redo, "undone", move)
        self._step = _Step(play, Undone, {"move": move}, last, last.seq + 1, last.moves, redo)

    def redo(self) -> None:
        """Play the first of `game.redo` again. Raises `IllegalMove` if there is none."""
        if not self._step.redo:
            raise IllegalMove("There is no move to redo.", "nothing_to_redo")
        self._move(self._step.redo[0])

    def finish(self) -> None:
        """Play out a game that is `finishable`. Raises `IllegalMove` if it isn't."""
        play = self._step.play
        if not self._step.event.finishable:
            raise IllegalMove("The game can't be finished yet.", "not_finishable")
        for move in play.rules.finish(play.position) or ():
            self._move(move)

    def hint(self) -> str | None:
        """The server's hint, from the cards seen so far."""
        if self.won or self._step.event.stuck:
            return None
        play, expert = self._step.play, EXPERTS[self._terms["variant"]]
        hints = self._hinted and self._hinted.onward_from(play.rules, play.position)
        hints = hints or expert.hints(*play.recalled())
        self._hinted = kept(play.position, hints)
        return hints[0] if hints else None

    def copy(self) -> Self:
        """An independent game, at almost no cost."""
        return copy(self)

    def _move(self, move: str) -> None:
        last = self._step
        redo = redo_after(last.redo, "moved", move) if last.redo else ()
        self._step = _Step(
            last.play.moved(move), Moved, {"move": move}, last, last.seq + 1, last.moves + 1, redo
        )

    def _ending(self) -> Ended | None:
        if not self.won:
            return None
        board = part(self._step.event, Board)
        board.update(seq=self._step.seq + 1, piles={})
        return Ended(game=_ID, at=0, outcome="won", elapsed_ms=0, **board)
