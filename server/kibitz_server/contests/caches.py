"""The races and the tournaments in memory, and what a race decides about its games."""

from collections.abc import Callable
from functools import partial

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden
from kibitz_protocol.pages import Reveal

from .. import access, metrics
from ..clock import Clock
from ..games.cache import GameCache
from ..games.loaded import LoadedGame
from ..settings import Settings
from ..store import Database, races, tournaments
from ..store.rows import GameRow
from ..tasks import Alarm
from .cache.budget import Budget
from .cache.contest import Watcher
from .cache.contests import ContestCache
from .cache.presence import Presence
from .cache.race import LoadedRace, RaceContext
from .cache.tournament import LoadedTournament
from .writer import Writers

SWEEP_SECONDS = 10
Tournaments = ContestCache[LoadedTournament]


class Races(ContestCache[LoadedRace]):
    on_watch: Callable[[LoadedRace], None] | None = None
    """Told whenever a race gains a watcher."""

    def watch(self, loaded: LoadedRace, watcher: Watcher, top: int) -> None:
        super().watch(loaded, watcher, top)
        if self.on_watch:
            self.on_watch(loaded)

    async def check_sees_cards(self, viewer: Player | None, game: GameRow) -> None:
        """Raises NotFound or Sealed unless the viewer may see the game's cards and moves."""
        access.check_exists(viewer, game)
        if access.may_be_sealed(viewer, game):
            race = await self.get(str(game.race))
            if not race.over and (refusal := race.kind.why_sealed(race.row, race.seat(viewer))):
                raise refusal

    async def check_may_hint(self, game: GameRow) -> None:
        if game.race:  # A race's terms never change, so an out-of-date copy will do.
            race = self.loaded.get(game.race) or await self.get(game.race, exact=False)
            if not race.row.hints:
                raise Forbidden("Hints are off in this race.", "hints_off")

    async def reveal(self, game: LoadedGame) -> Reveal | None:
        """A game's deal, or None until the game ends. A race game's waits for the race to end."""
        if game.row.race is None:
            return game.row.reveal() if game.state.ended else None
        race = await self.get(game.row.race)
        return race.row.reveal() if race.over else None


class Contests:
    """The cache of races, the cache of tournaments, and what they share."""

    def __init__(
        self, database: Database, game_cache: GameCache, clock: Clock, settings: Settings
    ) -> None:
        self.writers, self.presence = Writers(database, clock), Presence(database, clock)
        self.budget = Budget(settings.max_contest_memory_mb * 10**6)
        self.due = Alarm()
        """Wakes the scheduler when a race may have a new start, closing time or deadline."""
        changes = database.reads(races.changes)
        context = RaceContext(database, changes, game_cache, clock, settings, self.due)
        shared = database, clock, self.budget, self.presence
        self.races = Races(
            *shared,
            writer=self.writers.races,
            rows=races.get,
            versions=races.versions,
            load=partial(LoadedRace, context=context),
        )
        self.tournaments = Tournaments(
            *shared,
            writer=self.writers.tournaments,
            rows=tournaments.get,
            versions=tournaments.versions,
            load=partial(LoadedTournament, most=settings.max_entrants, database=database),
        )

    async def sweep(self) -> float:
        self.budget.sweep()
        metrics.races.set(len(self.races.loaded))
        metrics.contest_memory.set(self.budget.memory.used)
        return SWEEP_SECONDS
