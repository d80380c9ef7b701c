"""A game's events as a few hundred bytes, and back. Pure, and light enough for a worker to import.

A pack holds only what the rules can't give again: the moves, their times, and the verdicts of the
bounded searches. Everything else is worked out anew, so an unpacked game has today's advice.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import orjson

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared.play import Play, wins
from kibitz_games.shared.rules import Rules
from kibitz_protocol import Ended, Event, Moved, Undone
from kibitz_protocol.records import facts, up_to_date

from . import builder, pack_format
from .builder import Verdicts
from .pack_format import DEAL, OUTCOMES, UNDO, Contents, PackError, Step


class Game(NamedTuple):
    """What a game's row holds. `terms` are those of its `dealt` event.

    Its `pack`, if it has one, holds `packed` events, and has taken over the `solution`. If no
    events come after those, `result` is the row's `home`, `moves`, `outcome` and `elapsed_ms`.
    """

    id: str
    deal: str
    terms: dict[str, Any]
    solution: str | None
    pack: bytes | None = None
    packed: int = 0
    result: tuple[int, int, str | None, int | None] | None = None

    @property
    def rules(self) -> Rules:
        return EXPERTS[self.terms["variant"]].rules

    @property
    def owner(self) -> bytes:
        """What a pack's checksum binds it to."""
        return f"{self.id} {self.terms['variant']} {self.terms['started_at']} {self.deal}".encode()


def pack(game: Game, rows: list[bytes]) -> bytes | PackError:
    """One pack of the game's earlier pack and its later rows, if that gives all their facts back.

    The error is returned and not raised, since a worker takes an exception for a bug.
    """
    try:
        with _as_pack_error("The game's events can't be packed"):
            return _checked_pack(game, rows)
    except PackError as error:
        return PackError(str(error))  # Without the traceback, which holds every event.


def _checked_pack(game: Game, rows: list[bytes]) -> bytes:
    earlier = read(game) if game.packed else Contents([], game.solution)
    solution = earlier.solution
    if game.pack and game.pack[0] == 1 and solution:
        _check_solution(game, solution)
    events = _parsed(game, earlier)
    events += [up_to_date(orjson.loads(row), winnable=solution is not None) for row in rows]
    times = [game.terms["started_at"], *(event["at"] for event in events)]
    body = pack_format.write(Contents(list(map(_step, events, times)), solution), game.owner)
    game = game._replace(pack=body, packed=len(events), result=None)
    again = read(game)
    same = list(map(facts, _parsed(game, again))) == list(map(facts, events))
    if not same or again.solution != solution:
        raise PackError("The game's events aren't the ones that the rules give.")
    return body


def _check_solution(game: Game, solution: str) -> None:
    """Nothing else guards a solution in format 1. This takes too long for the server's loop."""
    if not wins(game.rules, game.rules.deal(tuple(game.deal.split())), solution.split()):
        raise PackError("The pack is damaged: its solution doesn't win the deal.")


def _parsed(game: Game, contents: Contents) -> list[dict[str, Any]]:
    return [orjson.loads(event) for event, _ in replay(game, contents)]


def _step(event: dict[str, Any], previous_at: int) -> Step:
    actions = {"dealt": DEAL, "undone": UNDO, "ended": event.get("outcome")}
    action = actions.get(event["kind"]) or event["move"]
    return Step(action, Verdicts(event["stuck"], event["finishable"]), event["at"] - previous_at)


def read(game: Game) -> Contents:
    """The contents of a game's pack. Raises PackError."""
    with _as_pack_error("The pack is damaged"):
        contents = pack_format.read(game.pack or b"", game.owner, game.rules)
    if (count := len(contents.steps)) != game.packed:
        raise PackError(f"The pack holds {count} events, and its game's row says {game.packed}.")
    return contents


def replay(game: Game, contents: Contents) -> Iterator[tuple[bytes, Play]]:
    """Each event, with the play after it. Raises PackError, at the latest in place of the last."""
    with _as_pack_error("The pack's moves can't be played"):
        play = Play.dealt(game.rules, tuple(game.deal.split()))
        terms = game.terms | {"winnable": contents.solution is not None}
        event: Event = builder.dealt(game.id, terms, play)
        for action, verdicts, delay_ms in contents.steps:
            at = event.at + delay_ms
            if isinstance(event, Ended):
                raise PackError("The pack is damaged: it goes on after the game's end.")
            if action in OUTCOMES:
                event = builder.ended(event, terms["started_at"], str(action), at)
            elif action == UNDO:
                move, play = play.undone()
                event = builder.stepped(event, Undone, move, play, at, verdicts)
            elif action != DEAL:
                move = sorted(event.legal)[action] if isinstance(action, int) else action
                play = play.moved(move)
                event = builder.stepped(event, Moved, move, play, at, verdicts)
            if event.seq == game.packed:
                _check_result(game, event)
            yield builder.encoded(event), play


def _check_result(game: Game, last: Event) -> None:
    """The row's copy of the result shows most damage to format 1, which has no checksum."""
    ending = (last.outcome, last.elapsed_ms) if isinstance(last, Ended) else (None, None)
    if game.terms["race"] and not isinstance(last, Ended):
        return  # A race gives a result, without any event, to a game that it once failed to read.
    if game.result not in (None, (last.home, last.moves, *ending)):
        raise PackError("The pack doesn't lead to the result in its game's row.")


@contextmanager
def _as_pack_error(what: str) -> Iterator[None]:
    """Damaged data can make the decoder, or the rules, raise almost anything."""
    try:
        yield
    except PackError:
        raise
    except Exception as error:
        raise PackError(f"{what} ({type(error).__name__}).") from error
