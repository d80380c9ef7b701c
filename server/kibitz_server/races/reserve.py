"""A stored reserve of deals that are proven winnable."""

import time
from collections import Counter, OrderedDict
from functools import partial

import structlog

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared.play import wins
from kibitz_protocol.errors import Unavailable

from ..ids import new_salt, shuffled
from ..store import Database, reserve
from ..store.rows import Secret
from ..tasks import LONG_REST, Alarm, Clock, Coalesced
from ..workers import Worker

KEPT_FOR_DAILY = 1
FORGIVEN_EVERY_MS = 20_000
REMEMBERED_PLAYERS = 10_000
REST = 3
"""When nobody waits, the prover rests this many times as long as it worked."""
log = structlog.get_logger()


class Reserve:
    """Each deal that a player took lately is one more that they must leave for others, up to half
    the reserve. So one player gets no more than the surplus, and a newcomer is served at once.
    """

    def __init__(self, database: Database, clock: Clock, size: int, crowd: int) -> None:
        self.prover = Worker("prover", niceness=5)
        self.alarm = Alarm()
        self._database, self._clock = database, clock
        self._size = size + KEPT_FOR_DAILY if size else 0
        self._crowd = crowd
        self._take = database.writes(reserve.take)
        self._forgiven_at: OrderedDict[tuple[str, str], int] = OrderedDict()
        self._awaited: dict[str, int] = {}
        """Variants that somebody waits for, and how many deals that somebody must leave."""
        self._tried_at: dict[str, float] = {}
        self._countings = Coalesced[dict[str, int]]()

    async def take(self, variant: str, player: str | None = None) -> Secret:
        """A deal for a player, or for the daily race. Raises Unavailable if there is none yet."""
        leave = 0 if player is None else KEPT_FOR_DAILY + self._charge(variant, player, 1)
        found = None
        try:
            counts = await self._countings(partial(self._database.read, reserve.counts))
            if counts.get(variant, 0) > leave:
                found = await self._take((variant, leave))
        finally:
            if player is not None and found is None:
                self._charge(variant, player, -1)
        self.alarm.within(0)
        if found is None:
            if leave <= KEPT_FOR_DAILY:
                self._awaited[variant] = leave
            raise Unavailable("A winnable deal is being proved. Try again shortly.", retry_ms=500)
        return Secret(deal=found[0], salt=new_salt(), solution=found[1])

    def _charge(self, variant: str, player: str, deals: int) -> int:
        """Count deals against a player, and give how many counted before."""
        now, most = self._clock(), (self._size - KEPT_FOR_DAILY) // 2
        debt = max(0, self._forgiven_at.pop((variant, player), now) - now)
        taken = -(-debt // FORGIVEN_EVERY_MS)
        debt = min(debt + deals * FORGIVEN_EVERY_MS, (most + 1) * FORGIVEN_EVERY_MS)
        self._forgiven_at[variant, player] = now + debt
        if len(self._forgiven_at) > REMEMBERED_PLAYERS:
            self._forgiven_at.popitem(last=False)
        return max(0, min(taken, most))

    async def refill(self) -> float:
        """Try one deal. Variants take turns, so that a hard one can't starve the rest."""
        counts = Counter(await self._database.read(reserve.counts))
        self._awaited = {one: n for one, n in self._awaited.items() if counts[one] <= n}
        short = [one for one in EXPERTS if counts[one] < self._size]
        short = short or [
            one for one, its in EXPERTS.items() if its.quick_to_prove and counts[one] < self._crowd
        ]
        if not short:
            return LONG_REST
        awaited = [one for one in self._awaited if one in short]
        urgent = awaited or [one for one in short if counts[one] <= KEPT_FOR_DAILY]
        variant = min(urgent or short, key=lambda one: self._tried_at.get(one, 0))
        began = self._tried_at[variant] = time.monotonic()
        rules = EXPERTS[variant].rules
        deal = shuffled(rules.deck)
        # A deal whose search fails is never played, so the log may hold it.
        if line := await self.prover.run("prove", variant, deal, about={"deal": " ".join(deal)}):
            # Checked here, so that "winnable" rests on the rules and not on the solver.
            if not wins(rules, rules.deal(deal), line):
                log.error("the solver's line doesn't win", variant=variant, deal=" ".join(deal))
                return 1
            await self._database.write(
                partial(reserve.add, variant=variant, deal=" ".join(deal), solution=" ".join(line))
            )
        return 0 if urgent else REST * (time.monotonic() - began)
