"""Cards, deals, moves and names: as the server writes them, and as people type them."""

import hashlib
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import Formatter
from typing import Any, NamedTuple

Param = str | int

RANKS = "A23456789TJQK"
SUITS = "CDHS"
FACE_DOWN = "??"
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
MAX_NAME_LENGTH, MAX_TITLE_LENGTH = 32, 80
MAX_LINE = 1500
QUOTED = 40
"""The most characters of somebody's text that an error repeats."""

# Phones add a variation selector to a suit sign, and Windows a byte-order mark to a file.
_TYPED = str.maketrans("♣♦♥♠♧♢♡♤❤,;", "CDHSCDHSH  ", "\ufe0e\ufe0f\ufeff")
_CARD = re.compile(f"[{RANKS}][{SUITS}]")
_TRANSFER = re.compile(r"([a-z]{1,16}[0-9]{0,3})-([a-z]{1,16}?[0-9]{0,3})(?:x([0-9]{1,3}))?")
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_CONTROLS = ("Cc", "Cs", "Zl", "Zp")
_UNSEEN = ("Cf", "Zs", "Mn", "Me")
_BLANKS = frozenset(
    "\u115f\u1160\u3164\uffa0\u2800\u2065\ufffc\U0001d159\U00013441\U00013442"
).union(map(chr, (*range(0xFFF0, 0xFFF9), *range(0xE0000, 0xE1000))))
"""Letters, symbols and reserved code points that are drawn as nothing."""
_PLAIN_MOVES = ("draw", "turn")


class Transfer(NamedTuple):
    """A move of `size` cards from one pile to another."""

    source: str
    target: str
    size: int = 1

    def __str__(self) -> str:
        return f"{self.source}-{self.target}" + (f"x{self.size}" if self.size > 1 else "")


@lru_cache(maxsize=4096)
def transfer(move: str) -> Transfer | None:
    """The parts of a `FROM-TO` move, or None for a move of any other form."""
    match = _TRANSFER.fullmatch(move)
    return Transfer(match[1], match[2], int(match[3] or 1)) if match else None


def quote(text: str) -> str:
    """Somebody's text, made short and printable for an error message."""
    return repr(text if len(text) <= QUOTED else text[:QUOTED] + "…")


def count(number: int, noun: str) -> str:
    """`1 move`, or `1,500 moves`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def card_name(card: str) -> str:
    """A card as a player reads it: `TH` is `10♥`."""
    return card[0].replace("T", "10") + SUIT_SIGNS.get(card[1], card[1])


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> Any:
        if format_spec.startswith("#"):
            return count(value, format_spec[1:])
        if format_spec == "card":
            return card_name(value)
        return value.lower() if format_spec == "lower" else format(value, format_spec)


def fill(template: str, params: dict[str, Param]) -> str:
    """A message from its template, as `str.format` gives it, with three more formats.

    `{most:#round}` gives `1 round` or `1,500 rounds`, `{top:card}` gives `10♥` for `TH`, and
    `{label:lower}` gives lower case. With no `params`, the template is the message as it stands.
    """
    return _Wording().format(template, **params) if params else template


class Misread(ValueError):
    """Text that can't be read. Its message is a clause, which the caller puts in a sentence.

    `reason` and `params` are those of the refusal that it becomes, if the text came in a request.
    """

    def __init__(self, template: str, reason: str, /, **params: Param) -> None:
        super().__init__(fill(template, params))
        self.template, self.reason, self.params = template, reason, params


def read_text(data: bytes) -> str:
    """A file or a typed line, in UTF-8 or UTF-16, with or without a byte-order mark.

    A byte that is no character becomes U+FFFD, so that whatever reads the text can point at it.
    """
    return "".join(text_lines(io.BufferedReader(io.BytesIO(data))))


def text_lines(source: "io.BufferedReader[Any]") -> Iterator[str]:
    """The text that `read_text` gives, but each line as soon as it has arrived."""
    return io.TextIOWrapper(source, json.detect_encoding(source.peek(4)), errors="replace")


def read_deal(text: str) -> tuple[str, ...]:
    """The cards of a typed deal. Raises Misread, naming the first word that isn't a card."""
    cards = []
    for place, word in enumerate(text.translate(_TYPED).split(), 1):
        card = word.upper().replace("10", "T")
        if not _CARD.fullmatch(card):
            message = "{given}, at place {place}, isn't a card such as TH or 10♥"
            raise Misread(message, "not_a_card", given=quote(word), place=place)
        cards.append(card)
    return tuple(cards)


def read_move(text: str) -> str:
    """A typed move in its written form. Raises Misread if it has no move's form."""
    move = text.strip().lower()
    if move in _PLAIN_MOVES:
        return move
    parts = transfer(move) if len(move) < 50 else None
    if parts is None or parts.size == 0 or ("x" in move and transfer(str(parts)) != parts):
        message = "{given} isn't a move such as draw, turn, t1-f2 or t3-t5x2"
        raise Misread(message, "not_a_move", given=quote(text))
    return str(parts) if "x" in move else move


def read_line(text: str) -> str:
    """Typed moves in their written form. Raises Misread, naming the first that is no move."""
    moves = text.translate(_TYPED).split()
    if len(moves) > MAX_LINE:
        message = "a line has at most {most:#move}, not {length:,}"
        raise Misread(message, "too_many_moves", most=MAX_LINE, length=len(moves))
    for place, word in enumerate(moves):
        try:
            moves[place] = read_move(word)
        except Misread as fault:
            message = "at place {place}, " + fault.template
            raise Misread(message, "not_a_move_in_line", place=place + 1, **fault.params) from None
    return " ".join(moves)


def read_name(text: str, noun: str = "name", most: int = MAX_NAME_LENGTH) -> str:
    """A player's name, trimmed. Raises Misread, saying what is wrong with it."""
    name = text.strip()
    if not 1 <= len(name) <= most:
        message = "a {noun} has 1 to {most} characters, not {length}"
        reason = "text_too_long" if name else "text_empty"
        raise Misread(message, reason, noun=noun, most=most, length=len(name))
    for letter in name:
        if letter in _DIRECTION_OVERRIDES or unicodedata.category(letter) in _CONTROLS:
            message = "a {noun} can't hold the control character {character}"
            raise Misread(message, "control_character", noun=noun, character=f"U+{ord(letter):04X}")
    if all(unicodedata.category(one) in _UNSEEN or one in _BLANKS for one in name):
        raise Misread("a {noun} needs a visible character", "text_invisible", noun=noun)
    return name


def read_title(text: str) -> str:
    return read_name(text, "title", MAX_TITLE_LENGTH)


def read_label(text: str) -> str:
    return read_name(text, "label", MAX_TITLE_LENGTH)


def commitment(salt: str, deal: Sequence[str]) -> str:
    """The hash that binds the server to a deal before a card is shown."""
    return hashlib.sha256(f"{salt}:{' '.join(deal)}".encode()).hexdigest()
