"""Deals as people supply them: by number, as a run of cards, or laid out pile by pile."""

import re
from collections import Counter
from functools import lru_cache

from kibitz_protocol.errors import BadRequest
from kibitz_protocol.notation import count, quote, read_deal

from .cards import Cards, check_deal
from .rules import Rules
from .shapes import Line, first_pile, misfits, resembles_board

_LABEL = re.compile(r"\ufeff?\s*([A-Za-z ]*):")
_UNDER_WAY = "only an opening position can be dealt, and this game is under way"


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
    has_boards = all(rules.roles[name] == "tableau" for name in columns)
    in_order_only = f"a deal of {rules.variant.family} is its cards in order"
    if ":" in text or "<" in text:
        if not has_boards:
            raise ValueError(f"{in_order_only}, with no labels")
        return _board(rules, columns, stock, *_labelled(text))

    in_order = read_deal(text)
    numbered = enumerate(text.splitlines(), 1)
    lines = [Line(number, line, cards) for number, line in numbered if (cards := read_deal(line))]
    heights = list(map(len, columns.values()))
    start = first_pile(lines, heights) if stock else 0
    is_board = has_boards and not misfits(lines[start:], heights)
    if not (is_board or resembles_board(lines, heights, _rows(rules, columns))):
        return in_order
    if not has_boards:
        raise ValueError(f"these lines look like piles, but {in_order_only}. Put it on one line")
    try:
        return _board(rules, columns, stock, lines[start:], _joined(lines[:start]))
    except ValueError as fault:
        raise ValueError(f"{fault}. If the lines aren't piles, put the deal on one line") from None


def _rows(rules: Rules, columns: dict[str, list[int]]) -> list[int]:
    """The number of cards in each row, as the piles of each role are dealt in turn."""
    rows = Counter(
        (rules.roles[name], depth) for name, pile in columns.items() for depth in range(len(pile))
    )
    return list(rows.values())


def _labelled(text: str) -> tuple[list[Line], Cards]:
    """The columns and the stock, as PySol and solvers print them."""
    lines, drawn = list[Line](), ""
    for number, line in enumerate(text.splitlines(), 1):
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
                lines.append(Line(number, rest, _cards(rest)))
            case other if other:
                raise ValueError(f"{quote(label)} isn't a label such as Talon or Foundations")
    return lines, _cards(drawn)


def _cards(text: str) -> Cards:
    return read_deal(text.replace("<", " ").replace(">", " "))


def _joined(lines: list[Line]) -> Cards:
    return tuple(card for line in lines for card in line.cards)


def _board(
    rules: Rules, columns: dict[str, list[int]], stock: list[int], lines: list[Line], drawn: Cards
) -> Cards:
    """The deck's order for a pile on each line. The stock is `drawn` and any further lines."""
    piles = lines[: len(columns)]
    drawn += _joined(lines[len(columns) :])
    _check_piles(rules, columns, piles)
    if len(drawn) != len(stock):
        raise ValueError(
            f"it has {count(len(drawn), 'card')} besides the piles, "
            f"but an opening position has {len(stock) or 'none'}"
        )
    order = [*(place for column in columns.values() for place in column), *reversed(stock)]
    return tuple(card for _, card in sorted(zip(order, _joined(piles) + drawn, strict=True)))


def _check_piles(rules: Rules, columns: dict[str, list[int]], lines: list[Line]) -> None:
    opening = rules.deal(rules.deck).piles
    for (name, column), line in zip(columns.items(), lines, strict=False):
        if len(line.cards) != len(column):
            raise ValueError(
                f"{name} has {count(len(line.cards), 'card')} on line {line.number}, "
                f"but an opening position has {len(column)}"
            )
        if (down := line.text.count("<")) not in (0, len(opening[name].down)):
            raise ValueError(
                f"{name} has {count(down, 'card')} face down on line {line.number}: {_UNDER_WAY}"
            )
    if len(lines) < len(columns):
        raise ValueError(
            f"it has {count(len(lines), 'pile')}, but an opening position has {len(columns)}"
        )
