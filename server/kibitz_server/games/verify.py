"""Checks an exported record against the rules and its commitment.

It judges facts only. Advice may improve from one release to the next, so any advice is accepted.
"""

from dataclasses import replace
from functools import reduce
from typing import Any

import orjson

from kibitz_games.catalogue import rules_for
from kibitz_games.shared.cards import check_deal
from kibitz_games.shared.play import wins
from kibitz_protocol import Dealt, Ended, Event, Game, Moved, Undone, codec, fold
from kibitz_protocol.errors import KibitzError
from kibitz_protocol.events import Terms, part
from kibitz_protocol.notation import quote, read_deal
from kibitz_protocol.pages import Record, Reveal
from kibitz_protocol.records import Unsound, brief, facts, read_record

from ..store.rows import GameRow
from . import log


def verify(data: bytes) -> Game:
    """The game, if every event is the one that the rules give from the committed deal."""
    record, written = read_record(data)
    game, reveal, events = record.game, record.reveal, written["events"]
    if reveal is None:
        raise Unsound(
            "The deal isn't revealed yet. Export the game again once it, or its race, is over."
        )
    first = _event(record, 1)
    if not isinstance(first, Dealt):
        raise Unsound("Event 1 was tampered with: a game starts with `dealt`.")
    _check_terms(first, game)
    state = log.dealt(_row(first, reveal))
    expected = [state.last]
    for seq in range(1, len(events) + 1):
        event = _event(record, seq)
        try:
            if seq > len(expected):
                state, more = _replay(state, event)
                expected += more
            _compare(events[seq - 1], expected[seq - 1])
        except (KibitzError, Unsound) as fault:
            raise Unsound(f"Event {seq} was tampered with: {fault}") from None
    if len(expected) > len(events) or not state.ended:
        raise Unsound(f"Event {len(events) + 1} is missing: the record stops before the game ends.")
    try:
        _compare(written["game"], reduce(fold, expected[1:], fold(None, expected[0])))
    except Unsound as fault:
        raise Unsound(f"The record's `game` isn't the sum of its events: {fault}") from None
    return game


def _event(record: Record, seq: int) -> Event:
    if (event := record.events[seq - 1]).seq != seq:
        raise Unsound(f"Event {seq} was tampered with: event {event.seq} stands in its place.")
    return event


def _check_terms(dealt: Dealt, game: Game) -> None:
    """No rule decides the terms, so all that can be checked is that their two copies agree."""
    renamed = replace(game, player=replace(game.player, name=dealt.player.name))
    theirs = part(renamed, Terms) | {"game": game.id}
    for name, value in theirs.items():
        if getattr(dealt, name) != value:
            raise Unsound(
                f"Event 1 was tampered with, or the record's `game` was: they differ in `{name}`."
            )


def _row(dealt: Dealt, reveal: Reveal) -> GameRow:
    try:
        rules, cards = rules_for(dealt.variant), read_deal(reveal.deal)
        check_deal(cards, rules.deck)
    except (KibitzError, ValueError) as error:
        raise Unsound(f"The deal can't be played. {error}") from None
    row = GameRow(
        id=dealt.game,
        deal=" ".join(cards),
        salt=reveal.salt,
        solution=reveal.solution,
        **{name: getattr(dealt, name) for name in log.TERMS},
    )
    if row.commitment() != dealt.commitment:
        raise Unsound("The revealed deal and salt don't match the game's commitment.")
    if row.solution is not None and not wins(rules, rules.deal(cards), row.solution.split()):
        raise Unsound("The revealed solution doesn't win the deal.")
    return row


def _replay(state: log.State, event: Event) -> log.Change:
    deadline = state.row.deadline
    if state.ended:
        raise Unsound("it comes after the end of the game.")
    if event.at < state.last.at:
        raise Unsound("its time is before that of the event before it.")
    if deadline is not None and event.at > deadline:
        raise Unsound("its time is after the deadline.")
    match event:
        case Moved():
            return log.move(state, event.move, event.at)
        case Undone() if state.row.undo:
            return log.undo(state, event.at)
        case Ended(outcome="resigned"):
            return log.end(state, "resigned", event.at)
        case Ended(outcome="stopped") if state.row.race:
            return log.end(state, "stopped", event.at)
        case Ended(outcome="timeout") if deadline is not None:
            return log.end(state, "timeout", deadline)
    raise Unsound(f"{quote(getattr(event, 'outcome', event.kind))} can't happen here.")


def _compare(found: dict[str, Any], expected: object) -> None:
    try:
        fields = facts(orjson.loads(codec.encode(expected)))
    except TypeError:
        raise Unsound("a number in it is out of range.") from None
    found = facts(found)
    for name, value in fields.items():
        given = found.get(name)
        if name == "piles" and given != value and isinstance(given, dict):
            pile = min(one for one in {*given, *value} if given.get(one) != value.get(one))
            name, given, value = f"piles.{quote(pile)[1:-1]}", given.get(pile), value.get(pile)
        if given != value or isinstance(given, bool) != isinstance(value, bool):
            raise Unsound(f"`{name}` is {brief(given)}, but should be {brief(value)}.")
