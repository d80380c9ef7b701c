"""A race as steps change it, before it is stored."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from kibitz_protocol import Player

from ..games import log
from ..ids import new_id
from ..store.rows import Entry, GameRow, NewGame, RaceRow


class Draft:
    """`entries` holds those of the players whom its steps concern, and `fetch` gives them all."""

    def __init__(self, row: RaceRow, now: int, fetch: Callable[[], Iterable[Entry]]) -> None:
        self.row, self.now = row, now
        self.entries: dict[str, Entry] = {}
        self.changed_entries: dict[str, Entry] = {}
        self.new_games: list[NewGame] = []
        self.sequel: tuple[RaceRow, list[Entry]] | None = None
        self.to_stop: list[str] = []
        self.stored, self._fetch = row, fetch

    @property
    def new(self) -> bool:
        """A race that is made as a draft begins at `rev` 0."""
        return not self.stored.rev

    @property
    def changed(self) -> bool:
        return self.row.rev > self.stored.rev

    def everyone(self) -> list[Entry]:
        """Every entry, those without a seat too."""
        self.entries = {entry.player.id: entry for entry in self._fetch()} | self.entries
        return list(self.entries.values())

    def stop(self, *entries: Entry) -> None:
        """Have their games stopped, once the draft is stored."""
        self.to_stop += [entry.game for entry in entries if entry.game and not entry.outcome]

    def change(self, *entries: Entry, **values: Any) -> None:
        """Put in these entries and change these fields of the race, raising its `rev`."""
        self.row = replace(self.row, rev=self.row.rev + 1, **values)
        for entry in entries:
            self.entries[entry.player.id] = self.changed_entries[entry.player.id] = entry

    def deal(self, entries: list[Entry], started_at: int) -> None:
        new = [_game(self.row, entry.player, started_at) for entry in entries]
        self.new_games += new
        seats, first = zip(entries, new, strict=True), log.progress(log.dealt(new[0].row), 1)
        self.change(
            *(
                entry._replace(game=game.row.id, home=first.home, partial=first.partial)
                for entry, game in seats
            ),
            playing=self.row.playing + len(new),
        )


class Trial(Draft):
    """A draft that is never stored. It tells only whether a step is refused, or changes nothing."""

    def deal(self, entries: list[Entry], started_at: int) -> None:
        self.change(*entries)


def _game(race: RaceRow, player: Player, started_at: int) -> NewGame:
    row = GameRow(
        **vars(race.reveal()),
        id=new_id(),
        player=player,
        variant=race.variant,
        race=race.id,
        audience=race.audience,
        custom=race.custom,
        undo=race.undo,
        sealed=race.boards == "sealed",
        started_at=started_at,
        deadline=started_at + race.time_limit_ms,
    )
    return log.new_game(row)
