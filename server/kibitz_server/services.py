"""The wiring: it makes each part of a server, apart from the network, and runs its chores."""

import asyncio
import inspect
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from . import metrics
from .clock import Clock, SteadyClock
from .community.archive import Archives
from .community.deletion import Deletion
from .community.moderation import Moderation
from .community.reports import Reports
from .contests.caches import Contests
from .contests.dailies import Dailies
from .contests.hosting import Hosting
from .contests.matchmaker import Matchmaker
from .contests.ranker import Ranker
from .contests.reserve import Reserve
from .contests.scheduler import Scheduler
from .contests.scorer import Scorer
from .fanout.broker import Broker
from .games.cache import GameCache
from .games.export import Exporter
from .games.hints import Hints
from .games.packer import Packer
from .games.reviews import Reviews
from .lobby.bots import HouseBot
from .lobby.channels import Channels
from .lobby.feed import Lobby
from .lobby.results import Results
from .lobby.rival import HouseRival
from .players.accounts import Accounts
from .players.devices import Devices
from .players.follows import Follows
from .players.notices import Notices
from .settings import Settings
from .store import Database, Unusable, fence, locate, open_database
from .store.rows import Account
from .store.schema import REVISION
from .tasks import in_background, repeat
from .workers import LATER, Worker

T = TypeVar("T")
SCHEMA_CHECK_SECONDS = 3
EXPORT_REST = 3
"""Exports rest for this many times as long as they work."""
PACKING_PATIENCE = 600
"""Seconds for one job. It is long, since a busy machine gives the lowest priority little CPU."""


class Services:
    """The parts, wired together."""

    def __init__(
        self, settings: Settings, database: Database, broker: Broker | None, clock: Clock
    ) -> None:
        self.settings, self.database, self.clock = settings, database, clock
        self.accounts = Accounts(database, clock)
        self.devices = Devices(database, self.accounts, clock, settings.max_devices)
        self.follows = Follows(database, self.accounts, clock, settings.max_follows)
        self.notices = Notices(database)
        self.reserve = Reserve(clock, settings.reserve, settings.crowd_reserve)
        self.game_cache = GameCache(database, broker, clock, settings, self.reserve.take)
        self.hints = Hints(settings.max_advisers)
        self.packing_worker = Worker("packer", LATER, PACKING_PATIENCE)
        self.packer = Packer(database, partial(self.packing_worker.call, about="packing"), clock)
        self.reviews = Reviews(database, self.game_cache, settings)
        self.exporter = Exporter(database, EXPORT_REST)
        self.contests = Contests(database, self.game_cache, clock, settings)
        self.races, self.tournaments = self.contests.races, self.contests.tournaments
        self.dailies = Dailies(database, self.reserve, clock, settings.time_zone)
        self.hosting = Hosting(database, self.contests, self.reserve, clock, settings)
        self.scheduler = Scheduler(database, self.game_cache, self.contests, self.dailies, clock)
        self.ranker, self.scorer = Ranker(database), Scorer(database)
        self.matchmaker = Matchmaker(
            database, self.races, self.reserve, clock, settings.max_open_runs
        )
        self.lobby = Lobby(database, self.game_cache, self.contests.presence, broker, clock)
        self.results = Results(database, self.races)
        self.channels = Channels(database, clock)
        self.game_cache.public_game_changed = self.channels.public_game_changed
        self.house_rival = HouseRival(
            database,
            self.game_cache,
            self.hints,
            self.races,
            self.hosting,
            clock,
            settings.max_house_races,
        )
        writers = self.contests.writers
        self.reports = Reports(database, self.accounts, self.contests, clock)
        self.moderation = Moderation(database, self.accounts, writers, clock)
        self.deletion = Deletion(database, self.accounts, writers, self.packer, clock)
        self.archives = Archives(database, self.game_cache, EXPORT_REST)
        self.accounts.listeners.append(self._account_changed)
        self.superseded: asyncio.Future[Unusable] = asyncio.get_running_loop().create_future()
        """Says why the server must stop, once the database's schema is no longer its own."""

    def supply(self, user: Callable[..., T]) -> Callable[..., T]:
        """A function or a class, with each keyword-only parameter set to the part of that name.

        So a handler's signature says which parts it uses.
        """
        wanted = inspect.signature(user).parameters.values()
        parts = {
            one.name: getattr(self, one.name) for one in wanted if one.kind is one.KEYWORD_ONLY
        }
        return partial(user, **parts)

    async def check_schema(self) -> float:
        revision = await self.database.read(fence.revision_now)
        if revision != REVISION and not self.superseded.done():
            self.superseded.set_result(
                Unusable(
                    f"The {self.database.name} now has schema {revision!r}, and this release of"
                    f" Kibitz needs {REVISION!r}. Start the release that migrated it."
                )
            )
        return SCHEMA_CHECK_SECONDS

    def _account_changed(self, account: Account) -> None:
        self.game_cache.rename(account.player)
        if account.deleted:
            self.game_cache.forget_games_of(account.player.id)
            if not account.own_name:  # Their deletion has ended.
                in_background(self._delete_again(account))
        elif account.banned:
            in_background(self._ban_again(account))

    async def _ban_again(self, account: Account) -> None:
        """The ban may have been cut short, or they may have acted here before this server heard."""
        await self.contests.writers.withdraw(account.player)
        await self.accounts.show_everywhere(account.player.id)

    async def _delete_again(self, account: Account) -> None:
        """As for a ban."""
        await self.deletion.finish(account)
        self.game_cache.forget_games_of(account.player.id)


@asynccontextmanager
async def open_services(settings: Settings, clock: Clock | None = None) -> AsyncIterator[Services]:
    """Make the parts and run their chores. Raises Unusable for a bad database or Redis URL."""
    broker = _broker(settings)
    database = await open_database(settings.database_url, serving=True)
    clock = clock or SteadyClock()
    services = Services(settings, database, broker, clock)
    bots = [
        HouseBot(seat, database, services.game_cache, services.hints, services.lobby, clock)
        for seat in range(settings.bots)
    ]
    work = [
        repeat(services.scheduler.tick, services.contests.due),
        repeat(services.scheduler.tally, services.game_cache.race_game_ended),
        repeat(services.scheduler.retire_idle_tournaments),
        repeat(services.ranker.tick),
        repeat(services.scorer.tick),
        repeat(services.matchmaker.tick, services.matchmaker.alarm),
        repeat(services.house_rival.tick, services.house_rival.alarm),
        repeat(services.notices.check, services.notices.alarm),
        repeat(services.notices.trim),
        repeat(services.races.check, services.races.alarm),
        repeat(services.tournaments.check, services.tournaments.alarm),
        repeat(services.contests.presence.tick, services.contests.presence.alarm),
        repeat(services.contests.sweep),
        repeat(services.game_cache.relay.check),
        repeat(services.game_cache.sweep),
        repeat(services.hints.advisers.shrink),
        repeat(services.reviews.tick, services.reviews.alarm),
        repeat(services.reviews.deeper.tick, services.reviews.deeper.alarm),
        repeat(services.lobby.tick, services.lobby.alarm),
        repeat(services.results.check, services.results.alarm),
        repeat(services.channels.check, services.channels.alarm),
        repeat(services.accounts.check),
        repeat(services.accounts.spread_looks, services.accounts.renamed),
        repeat(services.deletion.tick),
        repeat(services.check_schema, database.writes_failing),
        repeat(_measure_lag),
        *(repeat(bot.step, bot.alarm) for bot in bots),
    ]
    if settings.pack:
        work.append(repeat(services.packer.tick))
    if settings.reserve:
        work.append(repeat(services.reserve.refill, services.reserve.alarm))
    if isinstance(clock, SteadyClock):
        clock.listener = services.game_cache
        work.append(repeat(clock.tick))
    if broker:
        work.append(broker.run())
    chores = [asyncio.create_task(one) for one in work]
    try:
        yield services
    finally:
        for chore in chores:
            chore.cancel()
        await asyncio.wait(chores)
        await services.reserve.prover.stop()
        await services.hints.advisers.stop()
        await services.reviews.stop()
        await services.packing_worker.stop()
        await database.close()


def _broker(settings: Settings) -> Broker | None:
    if not settings.redis_url:
        return None
    if not locate(settings.database_url).shared:
        raise Unusable("REDIS_URL joins servers that share PostgreSQL, but DATABASE_URL is SQLite.")
    try:
        return Broker(settings.redis_url.strip(), settings.redis_verify)
    except ValueError:
        raise Unusable(
            "A Redis URL is redis://HOST:PORT or rediss://:PASSWORD@HOST:PORT."
        ) from None


async def _measure_lag() -> float:
    began = time.perf_counter()
    await asyncio.sleep(0.5)
    metrics.loop_lag.observe(max(0, time.perf_counter() - began - 0.5))
    return 4.5
