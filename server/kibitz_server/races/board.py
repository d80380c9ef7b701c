"""Standings in order, where a change, a page and one rank each take logarithmic time."""

from collections.abc import Iterable

from sortedcontainers import SortedList

from kibitz_protocol import Standing

from ..store.rows import Entry

Order = tuple[bool, int, int, int, str]


def order(entry: Entry) -> Order:
    """Winners by time, then the rest by cards home; ties to fewer moves, then the first to join."""
    won = entry.outcome == "won"
    merit = (entry.elapsed_ms or 0) if won else -entry.home
    return not won, merit, entry.moves, entry.joined, entry.player.id


def standing(entry: Entry, rank: int) -> Standing:
    return Standing(
        rank=rank,
        player=entry.player,
        game=entry.game,
        home=entry.home,
        moves=entry.moves,
        undos=entry.undos,
        elapsed_ms=entry.elapsed_ms,
        outcome=entry.outcome,
    )


class Boards:
    """A race's entries. With `bots_apart`, bots are ranked on a second board."""

    def __init__(self, bots_apart: bool) -> None:
        self._bots_apart = bots_apart
        self._entries: dict[str, Entry] = {}
        self._boards: tuple[SortedList[Order], SortedList[Order]] = SortedList(), SortedList()

    def update(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            board, old = self._board_of(entry), self._entries.pop(entry.player.id, None)
            if old and old.status == "in":
                board.remove(order(old))
            if entry.status == "in":
                board.add(order(entry))
            if entry.status != "left":
                self._entries[entry.player.id] = entry

    def entry(self, player: str | None) -> Entry | None:
        """A player's seat, even if their result is disqualified."""
        return self._entries.get(player or "")

    def standing(self, player: str | None) -> Standing | None:
        entry = self.entry(player)
        if entry is None or entry.status != "in":
            return None
        return standing(entry, self._board_of(entry).index(order(entry)) + 1)

    def total(self, *, bots: bool = False) -> int:
        return len(self._boards[bots])

    def ranked(
        self, offset: int = 0, limit: int | None = None, *, bots: bool = False
    ) -> list[Entry]:
        places = self._boards[bots].islice(offset, None if limit is None else offset + limit)
        return [self._entries[place[-1]] for place in places]

    def page(self, offset: int, limit: int, *, bots: bool = False) -> list[Standing]:
        entries = self.ranked(offset, limit, bots=bots)
        return [standing(entry, rank) for rank, entry in enumerate(entries, offset + 1)]

    def _board_of(self, entry: Entry) -> SortedList[Order]:
        return self._boards[self._bots_apart and entry.player.bot]
