"""Deals as people supply them: by number, as a run of cards, or laid out pile by pile."""

import re
from functools import lru_cache
from typing import NamedTuple

from kibitz_protocol.errors import BadRequest
from kibitz_protocol.notation import quote, read_deal

from .cards import Cards, check_deal
from .rules import Rules

_LABEL = re.compile(r"\ufeff?\s*([A-Za-z ]*):")
_UNDER_WAY = "only an opening position can be dealt, and this game is under way"


class _Line(NamedTuple):
    cards: Cards
    down: int
    """How many are in <>, as face-down cards are printed."""


@lru_cache(maxsize=16)  # A server checks a deal as it arrives, and asks again to deal it.
def supplied(rules: Rules, text: str | None, number: int | None = None) -> Cards:
    """The deck's order for a deal given one way or the other. Raises BadRequest, saying why."""
    if number is not None:
        if text is not None:
            raise BadRequest("Bad request: give `deal` or `number`, not both.")
        if (numbered := rules.numbered(number)) is None:
            raise BadRequest(f"Bad `number`: {rules.variant.family} has no numbered deals.")
        return numbered
    try:
        cards = _read(rules, text or "")
    except ValueError as error:
        raise BadRequest(f"Bad `deal`: {error}.") from None
    check_deal(cards, rules.deck)
    return cards


def places(rules: Rules) -> dict[str, list[int]]:
    """For each pile of the opening position, its cards' places in the deal, from the bottom."""
    return {name: pile for name, pile in rules.variant.opening.items() if pile}


def _read(rules: Rules, text: str) -> Cards:
    columns = places(rules)
    stock = [n for name in list(columns) if rules.roles[name] == "stock" for n in columns.pop(name)]
    plain_columns = all(rules.roles[name] == "tableau" for name in columns)
    heights = list(map(len, columns.values()))
    if ":" in text or "<" in text:
        if not plain_columns:
            raise ValueError(
                f"a deal of {rules.variant.family} is its cards in order, with no labels"
            )
        lines, drawn = _labelled(text)
    else:
        in_order = read_deal(text)
        lines, drawn = [_Line(one, 0) for one in map(read_deal, text.splitlines()) if one], ()
        if lines and len(lines[0].cards) == len(stock):
            drawn = lines.pop(0).cards
        if not plain_columns or [len(line.cards) for line in lines[: len(heights)]] != heights:
            return in_order
    drawn += tuple(card for line in lines[len(heights) :] for card in line.cards)
    _check_shape(rules, columns, lines, drawn, len(stock))
    order = [*(place for column in columns.values() for place in column), *reversed(stock)]
    cards = [*(card for line in lines[: len(heights)] for card in line.cards), *drawn]
    return tuple(card for _, card in sorted(zip(order, cards, strict=True)))


def _labelled(text: str) -> tuple[list[_Line], Cards]:
    """The columns and the stock, as PySol and solvers print them."""
    lines, drawn = list[_Line](), ""
    for line in text.splitlines():
        label, rest = (
            (found[1], line[found.end() :]) if (found := _LABEL.match(line)) else ("", line)
        )
        match label.strip().lower():
            case "foundations" | "founds" | "freecells" | "fc" | "cells" | "waste":
                if re.sub(r"[CDHS]-0|[\s-]", "", rest.upper()):
                    raise ValueError(_UNDER_WAY)
            case "talon" | "stock":
                waste, _, drawn = rest.replace("<==", "").rpartition("==>")
                if waste.strip():
                    raise ValueError(_UNDER_WAY)
            case "" if line.strip():
                lines.append(_Line(_cards(rest), rest.count("<")))
            case other if other:
                raise ValueError(f"{quote(label)} isn't a label such as Talon or Foundations")
    return lines, _cards(drawn)


def _cards(text: str) -> Cards:
    return read_deal(text.replace("<", " ").replace(">", " "))


def _check_shape(
    rules: Rules, columns: dict[str, list[int]], lines: list[_Line], drawn: Cards, stock: int
) -> None:
    opening = rules.deal(rules.deck).piles
    if len(lines) < len(columns):
        raise ValueError(f"it has {len(lines)} piles, and an opening position has {len(columns)}")
    for (name, column), line in zip(columns.items(), lines, strict=False):
        if len(line.cards) != len(column):
            raise ValueError(
                f"{name} has {len(line.cards)} cards, but an opening position has {len(column)}"
            )
        if line.down not in (0, len(opening[name].down)):
            raise ValueError(f"{name} has {line.down} cards face down: {_UNDER_WAY}")
    if len(drawn) != stock:
        raise ValueError(
            f"{len(drawn)} cards are left after the piles, and there should be {stock}"
        )
