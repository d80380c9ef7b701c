"""Writes pixels as a PNG of 256 colours, which is about a third of the size of a screenshot."""

import heapq
import struct
import zlib
from collections import Counter

COLOURS = 256


class _Group:
    """Colours that will be drawn as their mean. Each is given with its weight."""

    def __init__(self, colours):
        self.colours = colours
        total = sum(weight for _, weight in colours)
        self.mean = [sum(rgb[at] * weight for rgb, weight in colours) / total for at in range(3)]
        self.errors = [
            sum((rgb[at] - mean) ** 2 * weight for rgb, weight in colours)
            for at, mean in enumerate(self.mean)
        ]

    def __lt__(self, other):
        """The group that is drawn worst comes first."""
        return sum(self.errors) > sum(other.errors)

    def halves(self):
        at = self.errors.index(max(self.errors))
        yield _Group([one for one in self.colours if one[0][at] <= self.mean[at]])
        yield _Group([one for one in self.colours if one[0][at] > self.mean[at]])


def _chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def small_png(rgba, width):
    """`rgba` has four bytes for each pixel, row by row. The fourth is ignored."""
    pixels = list(zip(rgba[0::4], rgba[1::4], rgba[2::4], strict=True))
    groups = [_Group(list(Counter(pixels).items()))]
    while len(groups) < COLOURS and len(groups[0].colours) > 1:
        for half in heapq.heappop(groups).halves():
            heapq.heappush(groups, half)
    places = {rgb: place for place, group in enumerate(groups) for rgb, _ in group.colours}
    indexed = bytes(map(places.get, pixels))
    rows = [b"\0" + indexed[start : start + width] for start in range(0, len(indexed), width)]
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, len(rows), 8, 3, 0, 0, 0))
        + _chunk(b"PLTE", bytes(round(level) for group in groups for level in group.mean))
        + _chunk(b"IDAT", zlib.compress(b"".join(rows), 9))
        + _chunk(b"IEND", b"")
    )
