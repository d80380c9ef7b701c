"""The bytes of a pack. Format 2 is written, and formats 1 and 2 are read.

Both start with a byte for the format, the counts of events and of the solution's moves, and the
length of a text. The rest is deflated: the text, and then four lists of numbers, which are the
events' steps, flags and delays, and the solution's moves.

In format 2 the text lists the words that the numbers refer to, so a pack spells out its own
moves, and it ends with a checksum. In format 1 the text is the player's name, which is ignored, a
move is its place among the sorted legal moves, and there is no checksum.
"""

import struct
import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kibitz_games.shared.rules import Rules
from kibitz_protocol.notation import Transfer, transfer

from .builder import Verdicts

FORMAT = 2
OUTCOMES = ("won", "lost", "resigned", "timeout", "stopped")
DEAL, UNDO = "deal", "undo"
_HEAD = struct.Struct("<BHHB")
_STUCK, _FINISHABLE = 1, 2
_FORMAT_1_STEPS, _FORMAT_1_PLAIN_MOVES = (*OUTCOMES, UNDO), ("draw", "turn")


class PackError(Exception):
    """Why a pack can't be read, or can't be made. It names no card, since it is logged."""


class Step(NamedTuple):
    """What a pack keeps of one event.

    `action` is `DEAL`, a move, `UNDO` or an outcome. From format 1, a move is a number instead:
    its place among the sorted legal moves.
    """

    action: str | int
    verdicts: Verdicts
    delay_ms: int


class Contents(NamedTuple):
    steps: list[Step]
    solution: str | None


def write(contents: Contents, owner: bytes) -> bytes:
    """The checksum also covers `owner`, so the pack can't be read as another game's."""
    words: dict[str, int] = {}

    def place(word: str) -> int:
        return words.setdefault(word, len(words) + 1)

    def number(action: str) -> int:
        if move := transfer(action):
            return place(move.source) << 16 | place(move.target) << 8 | move.size
        return place(action) << 8

    steps, solution = contents.steps, (contents.solution or "").split()
    lists = [
        [number(str(step.action)) for step in steps],
        [_STUCK * step.verdicts.stuck | _FINISHABLE * step.verdicts.finishable for step in steps],
        [step.delay_ms for step in steps],
        list(map(number, solution)),
    ]
    text, deflater = (
        " ".join(words).encode(),
        zlib.compressobj(9, wbits=-15, strategy=zlib.Z_FILTERED),
    )
    pack = _HEAD.pack(FORMAT, len(steps), len(solution), len(text)) + deflater.compress(text)
    for numbers in lists:
        # Like bytes compress best together. So all the numbers' first bytes go in, then all their
        # second bytes, and so on, and each such run starts a block unless it is all zeros.
        raw = struct.pack(f"<{len(numbers)}Q", *numbers)
        for run in (raw[byte::8] for byte in range(8)):
            pack += deflater.flush(zlib.Z_BLOCK) if any(run) else b""
            pack += deflater.compress(run)
    pack += deflater.flush()
    return pack + _checksum(pack, owner)


def read(pack: bytes, owner: bytes, rules: Rules) -> Contents:
    """Raises PackError for most damage, and may raise anything for damage to format 1."""
    if pack[0] == FORMAT:
        if pack[-4:] != _checksum(pack[:-4], owner):
            raise PackError("The pack's checksum is wrong: it is damaged, or is another game's.")
        text, (numbers, flags, delays, solution) = _inflate(pack[:-4])
        words = ["", *text.split()]
        spell = _speller(words, words)
        actions: list[str | int] = list(map(spell, numbers))
    elif pack[0] == 1:
        _, (numbers, flags, delays, solution) = _inflate(pack)
        # A third flag marked the first release's events. Any other number is a sign of damage.
        if numbers[0] or flags[0] & 3 or delays[0] or max(flags) > 7 or max(delays) >> 42:
            raise PackError("The pack is damaged: it holds a number that is out of range.")
        spell, fixed = _speller(["", *rules.roles], _FORMAT_1_PLAIN_MOVES), len(_FORMAT_1_STEPS)
        actions = [DEAL, *(_FORMAT_1_STEPS[n] if n < fixed else n - fixed for n in numbers[1:])]
    else:
        raise PackError(f"The pack's format is {pack[0]}, and this release reads 1 and 2.")
    verdicts = (Verdicts(bool(flag & _STUCK), bool(flag & _FINISHABLE)) for flag in flags)
    steps = list(map(Step, actions, verdicts, delays))
    return Contents(steps, " ".join(map(spell, solution)) or None)


def _checksum(pack: bytes, owner: bytes) -> bytes:
    return zlib.crc32(owner + pack).to_bytes(4, "little")


def _speller(piles: Sequence[str], others: Sequence[str]) -> Callable[[int], str]:
    """A number's three bytes are a source, a target and a size. Without a source it is a word."""

    def spell(number: int) -> str:
        source, target, size = number.to_bytes(3)
        return str(Transfer(piles[source], piles[target], size)) if source else others[target]

    return spell


def _inflate(pack: bytes) -> tuple[str, list[Sequence[int]]]:
    """The text and the four lists."""
    _, events, solution_moves, start = _HEAD.unpack_from(pack)
    counts, inflater = (events, events, events, solution_moves), zlib.decompressobj(wbits=-15)
    body = inflater.decompress(pack[_HEAD.size :])
    if not inflater.eof or inflater.unused_data or len(body) != start + 8 * sum(counts):
        raise PackError("The pack is damaged: it isn't as long as it says.")
    text, lists = body[:start].decode(), list[Sequence[int]]()
    for count in counts:
        raw = bytearray(8 * count)
        for byte in range(8):
            raw[byte::8], start = body[start : start + count], start + count
        lists.append(struct.unpack(f"<{count}Q", raw))
    return text, lists
