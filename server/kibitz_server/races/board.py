"""Standings in order, where a change, a page and one rank each take logarithmic time."""

from collections.abc import Iterable

from sortedcontainers import SortedList

from kibitz_protocol import Player, Standing

from ..store.rows import BY_TIME, CLEAN_WINS_FIRST, Entry
from .namesakes import Namesakes

Order = tuple[int, int, int, int, int, str]


def order(entry: Entry, ranking: int) -> Order:
    """Clean wins by time, assisted wins by time, and then the rest by progress.

    Ties go to fewer moves, then to whoever got that far sooner, then to the first to join. A race
    ranked `BY_TIME` looks at neither assistance nor who got there sooner.
    """
    by_time, won = ranking == BY_TIME, entry.outcome == "won"
    tier = int(entry.assisted and not by_time) if won else 2
    merit = (entry.elapsed_ms or 0) if won else -entry.progress
    reached_ms = 0 if by_time else entry.reached_ms or 0
    return tier, merit, entry.moves, reached_ms, entry.joined, entry.player.id


class Boards:
    """A race's entries. With `bots_apart`, bots are ranked on a second board."""

    def __init__(self, bots_apart: bool, ranking: int = CLEAN_WINS_FIRST) -> None:
        self._bots_apart, self._ranking = bots_apart, ranking
        self.known: dict[str, Entry] = {}
        """Every entry, those without a seat too."""
        self.missing: dict[str, Player] = {}
        """Those invited to a rematch who aren't in it."""
        self._boards: tuple[SortedList[Order], SortedList[Order]] = SortedList(), SortedList()
        self._namesakes = Namesakes()

    def update(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            player, board = entry.player, self._board_of(entry)
            if (old := self.known.get(player.id)) and old.status == "in":
                board.remove(order(old, self._ranking))
            if entry.status == "in":
                board.add(order(entry, self._ranking))
            self._namesakes.replace(old, entry)
            self.known[player.id] = entry
            self.missing.pop(player.id, None)
            if (entry.status, entry.mark) == ("left", "invited"):
                self.missing[player.id] = player

    def entry(self, player: str | None) -> Entry | None:
        """A player's seat, even if their result is disqualified."""
        entry = self.known.get(player or "")
        return entry if entry and entry.status != "left" else None

    def standing(self, player: str | None) -> Standing | None:
        entry = self.entry(player)
        if entry is None or entry.status != "in":
            return None
        return self._standing(entry, self._board_of(entry).index(order(entry, self._ranking)) + 1)

    def total(self, *, bots: bool = False) -> int:
        return len(self._boards[bots])

    def ranked(
        self, offset: int = 0, limit: int | None = None, *, bots: bool = False
    ) -> list[Entry]:
        places = self._boards[bots].islice(offset, None if limit is None else offset + limit)
        return [self.known[place[-1]] for place in places]

    def page(self, offset: int, limit: int, *, bots: bool = False) -> list[Standing]:
        entries = self.ranked(offset, limit, bots=bots)
        return [self._standing(entry, rank) for rank, entry in enumerate(entries, offset + 1)]

    def _standing(self, entry: Entry, rank: int) -> Standing:
        return Standing(
            rank=rank,
            player=entry.player,
            game=entry.game,
            home=entry.home,
            moves=entry.moves,
            undos=entry.undos,
            elapsed_ms=entry.elapsed_ms,
            outcome=entry.outcome,
            hints=entry.hints,
            assisted=entry.assisted,
            progress=entry.progress,
            namesake=self._namesakes.number(entry),
        )

    def _board_of(self, entry: Entry) -> SortedList[Order]:
        return self._boards[self._bots_apart and entry.player.bot]
