"""From actions to events, and from events back to the game. Pure.

Playing, loading and verifying a game all come through here, so they can't disagree.
"""

from collections.abc import Sequence
from dataclasses import fields
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

import orjson

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared.play import Play, view
from kibitz_protocol import Ended, Event, Game, Moved, Undone, codec
from kibitz_protocol.errors import IllegalMove
from kibitz_protocol.events import AnyEvent, Board, Terms, part
from kibitz_protocol.records import up_to_date

from ..store.rows import GameRow, NewGame, Progress, StoredGame
from . import builder, packing
from .builder import encoded
from .pace import Pace
from .redos import Redos


class Command(Enum):
    """What a player can do besides make a move."""

    UNDO, REDO, FINISH, RESIGN = auto(), auto(), auto(), auto()


Action = str | Command
"""A move, or a command."""


class State(NamedTuple):
    """A game as of its latest event."""

    row: GameRow
    play: Play
    last: Event
    pace: Pace
    undos: int = 0
    redos: Redos = Redos()

    @property
    def ended(self) -> Ended | None:
        return self.last if isinstance(self.last, Ended) else None


Change = tuple[State, list[Event]]


TERMS = tuple(field.name for field in fields(Terms) if field.name not in ("commitment", "winnable"))
"""What a game's row and its `dealt` event have in common."""


def _terms(row: GameRow) -> dict[str, Any]:
    return {name: getattr(row, name) for name in TERMS} | {
        "commitment": row.commitment(),
        "winnable": row.solution is not None,
    }


@lru_cache(maxsize=32)  # A race's games share theirs.
def opening(variant: str, deal: str) -> Play:
    return Play.dealt(EXPERTS[variant].rules, tuple(deal.split()))


def opening_progress(variant: str, deal: str) -> tuple[int, int]:
    """The cards home at the deal, and the progress beyond those."""
    play = opening(variant, deal)
    return play.position.home, play.progress - play.position.home


def dealt(row: GameRow) -> State:
    play = opening(row.variant, row.deal)
    return _first(row, play, builder.dealt(row.id, _terms(row), play))


def _first(row: GameRow, play: Play, event: Event) -> State:
    pace = Pace().after(counts=False, progress=play.progress, elapsed_ms=0)
    return State(row, play, event, pace)


def nameless(first: bytes) -> bytes:
    """A `dealt` event as it is stored. A name is kept only in its player's row."""
    event = orjson.loads(first)
    event["player"]["name"] = ""
    return memoryview(orjson.dumps(event)).tobytes()  # orjson's own bytes hold 4 KB.


def new_game(row: GameRow) -> NewGame:
    event = dealt(row).last
    return NewGame(row, event.home, [nameless(encoded(event))])


def _step(state: State, kind: type[Moved | Undone], move: str, play: Play, at: int) -> State:
    event = builder.stepped(state.last, kind, move, play, at)
    counts = kind is Moved and event.home <= state.last.home
    pace = state.pace.after(
        counts=counts, progress=play.progress, elapsed_ms=at - state.row.started_at
    )
    redos = state.redos.after(event.seq, event.kind, move)
    return State(state.row, play, event, pace, state.undos + (kind is Undone), redos)


def check_legal(state: State, move: str) -> None:
    if move not in state.last.legal:
        raise state.play.rules.why_not(state.play.position, move)


def move(state: State, move: str, at: int) -> Change:
    """Raises IllegalMove, saying why."""
    check_legal(state, move)
    play = state.play
    state = _step(state, Moved, move, play.moved(move), at)
    moved = state.last
    if play.rules.won(state.play.position):
        state, ended = end(state, "won", at)
    elif moved.stuck and not state.row.undo:
        state, ended = end(state, "lost", at)
    else:
        return state, [moved]
    return state, [moved, *ended]


def undo(state: State, at: int) -> Change:
    if not state.play.way.moves:
        raise IllegalMove("There is no move to undo.", "nothing_to_undo")
    state = _step(state, Undone, *state.play.undone(), at)
    return state, [state.last]


def redo(state: State, at: int) -> Change:
    if not state.redos.moves:
        raise IllegalMove("There is no move to redo.", "nothing_to_redo")
    return move(state, state.redos.moves[0], at)


def finish(state: State, at: int) -> Change:
    line = state.play.rules.finish(state.play.position) if state.last.finishable else None
    if line is None:
        raise IllegalMove(
            "The game can't be finished yet: every card must have been seen, and sending cards"
            " home must be enough to win.",
            "not_finishable",
        )
    events: list[Event] = []
    own_moves = state.pace.moves
    for one in line:
        state, more = move(state, one, at)
        events += more
    return state._replace(pace=state.pace._replace(moves=own_moves)), events


def end(state: State, outcome: str, at: int) -> Change:
    event = builder.ended(state.last, state.row.started_at, outcome, at)
    return state._replace(last=event), [event]


def progress(state: State, seq: int) -> Progress:
    """Where an action that began with event `seq` has left the game."""
    row, last, ended = state.row, state.last, state.ended
    won = ended and ended.outcome == "won" and not row.player.bot
    hasty = bool(won and state.pace.hasty(last.at - row.started_at))
    return Progress(
        row.id,
        seq,
        row.race,
        row.player.id,
        last.home,
        last.moves,
        state.undos,
        ended.outcome if ended else None,
        ended.elapsed_ms if ended else None,
        state.pace.reached_ms[got := state.play.progress],
        hasty=hasty,
        partial=got - last.home,
        pace=state.pace.per_move(last.at - row.started_at) if won and not hasty else None,
    )


def action(body: bytes) -> Action | None:
    """What a stored event did: its move, `UNDO`, or None for the first and the last."""
    return _action(orjson.loads(body))


def _action(event: dict[str, Any]) -> Action | None:
    return Command.UNDO if event["kind"] == "undone" else event.get("move")


def played(play: Play, event: dict[str, Any]) -> Play:
    """The play after a stored event."""
    if (done := _action(event)) is Command.UNDO:
        return play.undone()[1]
    return play.moved(done) if isinstance(done, str) else play


def read(body: bytes) -> Event:
    """A stored event of any release. Only the game's row can say whether it is `winnable`."""
    return codec.decode(AnyEvent, up_to_date(orjson.loads(body), winnable=False))  # type: ignore[arg-type]


def opened(row: GameRow, first: bytes) -> State:
    return _first(row, opening(row.variant, row.deal), read(first))


def over(row: GameRow, play: Play, redos: Redos, last: bytes) -> State | None:
    """The game as its last event left it, if that ended it. Its pace no longer matters."""
    event = read(last)
    return State(row, play, event, Pace(), redos=redos) if isinstance(event, Ended) else None


def restored(state: State, bodies: Sequence[bytes]) -> State:
    """After stored events. What they say of the board is taken as it is, which saves searches."""
    row, play, _, pace, undos, redos = state
    for event in map(orjson.loads, bodies):
        redos = redos.after(event["seq"], event["kind"], event.get("move"))
        if (done := _action(event)) is Command.UNDO:
            play, undos = play.undone()[1], undos + 1
        elif isinstance(done, str):
            home, play = play.position.home, play.moved(done)
            elapsed_ms = event["at"] - row.started_at
            pace = pace.after(
                counts=event["home"] <= home, progress=play.progress, elapsed_ms=elapsed_ms
            )
    return State(row, play, read(bodies[-1]), pace, undos, redos)


def game(state: State) -> Game:
    """The public view."""
    ended = state.ended
    board = part(state.last, Board)
    rules, position, legal = state.play.rules, state.play.position, list(state.last.legal)
    board["piles"] = view(position)
    # A stored event has the advice of the release that stored it, so this is worked out anew.
    board["obvious"] = rules.obvious(position, legal)
    board["forced"] = rules.forced(position, legal)
    board["notes"] = {} if ended else rules.notes(position, legal)
    return Game(
        id=state.row.id,
        outcome=ended.outcome if ended else None,
        elapsed_ms=ended.elapsed_ms if ended else None,
        redo=[] if ended else list(state.redos.moves),
        **board,
        **_terms(state.row),
    )


def odds(state: State) -> float:
    """The chance that following hints wins. An ending leaves it as the last move did."""
    play, last = state.play, state.last
    if state.ended:
        return EXPERTS[state.row.variant].odds_of(play, just_dealt=last.seq == 2)
    return EXPERTS[state.row.variant].odds(
        play, last.legal, stuck=last.stuck, finishable=last.finishable
    )


def for_packing(stored: StoredGame) -> packing.Game:
    row, result = stored.row, stored.result if stored.seq == stored.packed else None
    return packing.Game(
        row.id, row.deal, _terms(row), row.solution, stored.pack, stored.packed, result
    )
