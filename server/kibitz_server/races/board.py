"""Standings in order, where a change, a page and one rank each take logarithmic time."""

from collections.abc import Iterable, Iterator

from sortedcontainers import SortedList

from kibitz_protocol import Player, Standing

from ..store.rows import Entry, RaceRow
from .namesakes import Namesakes
from .order import Place, bots_apart, merit, place, with_ranks


class Boards:
    """A race's entries, on one board or with its bots on a second."""

    def __init__(self, race: RaceRow) -> None:
        self._race = race
        """As it was at first, so that every entry is placed by the same kind of merit."""
        self.known: dict[str, Entry] = {}
        """Every entry, those without a seat too."""
        self.missing: dict[str, Player] = {}
        """Those invited to a rematch who aren't in it."""
        self._boards: tuple[SortedList[Place], SortedList[Place]] = SortedList(), SortedList()
        self._namesakes = Namesakes()

    def update(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            player, board = entry.player, self._board_of(entry)
            if (old := self.known.get(player.id)) and old.status == "in":
                board.remove(place(self._race, old))
            if entry.status == "in":
                board.add(place(self._race, entry))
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
        return self._standing(entry)

    def total(self, *, bots: bool = False) -> int:
        return len(self._boards[bots])

    def page(self, offset: int, limit: int, *, bots: bool = False) -> list[Standing]:
        places = self._boards[bots].islice(offset, offset + limit)
        return [self._standing(self.known[player]) for *_, player in places]

    def ranked(self, *, bots: bool = False) -> Iterator[tuple[int, Entry]]:
        """A whole board as it stands now, however slowly it is read."""
        places, entries = list(self._boards[bots]), self.known.copy()
        return ((rank, entries[player]) for rank, player in with_ranks(places))

    def _standing(self, entry: Entry) -> Standing:
        return Standing(
            rank=self._board_of(entry).bisect_left((merit(self._race, entry), -1, "")) + 1,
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

    def _board_of(self, entry: Entry) -> SortedList[Place]:
        return self._boards[bots_apart(self._race) and entry.player.bot]
