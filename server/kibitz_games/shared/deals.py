"""Deals as people supply them: by number, as a run of cards, or laid out pile by pile."""

import re
from collections import Counter
from functools import lru_cache

from kibitz_protocol.errors import BadRequest, bad_field
from kibitz_protocol.notation import Misread, quote, read_deal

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
            raise BadRequest(
                "Bad request: give `{one}` or `{other}`, not both.",
                "not_both",
                one="deal",
                other="number",
            )
        if (numbered := rules.numbered(number)) is None:
            raise BadRequest(
                "Bad `number`: {family} has no numbered deals.",
                "no_numbered_deals",
                field="number",
                family=rules.variant.family,
            )
        return numbered
    try:
        cards = _read(rules, text or "")
    except Misread as fault:
        raise bad_field("deal", fault) from None
    check_deal(cards, rules.deck)
    return cards


def places(rules: Rules) -> dict[str, list[int]]:
    """For each pile of the opening position, its cards' places in the deal, from the bottom."""
    return {name: pile for name, pile in rules.variant.opening.items() if pile}


def _read(rules: Rules, text: str) -> Cards:
    columns = places(rules)
    stock = [n for name in list(columns) if rules.roles[name] == "stock" for n in columns.pop(name)]
    has_boards = all(rules.roles[name] == "tableau" for name in columns)
    family = rules.variant.family
    if ":" in text or "<" in text:
        if not has_boards:
            message = "a deal of {family} is its cards in order, with no labels"
            raise Misread(message, "deal_takes_no_labels", family=family)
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
        raise Misread(
            "these lines look like piles, but a deal of {family} is its cards in order."
            " Put it on one line",
            "deal_takes_no_piles",
            family=family,
        )
    try:
        return _board(rules, columns, stock, lines[start:], _joined(lines[:start]))
    except Misread as fault:
        # `guessed` tells a client that only the shape of the lines made them count as piles.
        message = fault.template + ". If the lines aren't piles, put the deal on one line"
        raise Misread(message, fault.reason, guessed=1, **fault.params) from None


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
                    raise Misread(_UNDER_WAY, "game_under_way")
            case "talon" | "stock":
                waste, _, drawn = rest.replace("<==", "").rpartition("==>")
                if waste.strip():
                    raise Misread(_UNDER_WAY, "game_under_way")
            case "" if line.strip():
                lines.append(Line(number, rest, _cards(rest)))
            case other if other:
                message = "{given} isn't a label such as Talon or Foundations"
                raise Misread(message, "unknown_label", given=quote(label))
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
        message = "it has {cards:#card} besides the piles, but an opening position has "
        message += "{wanted}" if stock else "none"
        raise Misread(message, "wrong_stock_size", cards=len(drawn), wanted=len(stock))
    order = [*(place for column in columns.values() for place in column), *reversed(stock)]
    return tuple(card for _, card in sorted(zip(order, _joined(piles) + drawn, strict=True)))


def _check_piles(rules: Rules, columns: dict[str, list[int]], lines: list[Line]) -> None:
    opening = rules.deal(rules.deck).piles
    for (name, column), line in zip(columns.items(), lines, strict=False):
        if len(line.cards) != len(column):
            raise Misread(
                "{pile} has {cards:#card} on line {line}, but an opening position has {wanted}",
                "wrong_pile_size",
                pile=name,
                cards=len(line.cards),
                line=line.number,
                wanted=len(column),
            )
        if (down := line.text.count("<")) not in (0, len(opening[name].down)):
            message = "{pile} has {cards:#card} face down on line {line}: " + _UNDER_WAY
            raise Misread(
                message, "wrong_number_face_down", pile=name, cards=down, line=line.number
            )
    if len(lines) < len(columns):
        message = "it has {piles:#pile}, but an opening position has {wanted}"
        raise Misread(message, "too_few_piles", piles=len(lines), wanted=len(columns))
