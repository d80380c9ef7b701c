"""A reserve of deals that are proven winnable.

It is kept only in memory. A stored one would come back with a restored database, and deal cards
that have since been played and made public.
"""

import time
from collections import OrderedDict

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.errors import Unavailable

from ..clock import Clock
from ..ids import new_salt, shuffled
from ..store.rows import Secret
from ..tasks import LONG_REST, Alarm
from ..workers import SOON, Worker
from ..workers.proving import proved_line

KEPT_FOR_DAILY = 1
"""No player may take a variant's last deal, so that midnight never waits for a proof."""
FORGIVEN_EVERY_MS = 20_000
REMEMBERED_PLAYERS = 10_000
DEMAND_FADES_EVERY_MS = 12_000
"""A variant's demand rises by one for each deal that is taken, and falls by one this often."""
REST = 3
"""Unless deals are wanted in a hurry, the prover rests this many times as long as it worked."""


class Reserve:
    """One player can't empty the reserve. Each deal that they took lately raises by one the number
    that must be left after their next, up to half the reserve. So a newcomer is served at once.
    """

    def __init__(self, clock: Clock, size: int, crowd: int) -> None:
        self.prover = Worker("prover", SOON)
        self.alarm = Alarm()
        self.deals: dict[str, list[Secret]] = {variant: [] for variant in EXPERTS}
        self._clock, self._crowd = clock, crowd
        self._size = size + KEPT_FOR_DAILY if size else 0
        self._forgiven_at: OrderedDict[tuple[str, str], int] = OrderedDict()
        self._awaited: dict[str, int] = {}
        """For each variant that a request was refused, how many deals that request must leave."""
        self._in_demand_until = dict.fromkeys(EXPERTS, 0)
        self._tried_at: dict[str, float] = {}

    def add(self, variant: str, deal: str, solution: str) -> None:
        self.deals[variant].append(Secret(deal=deal, salt=new_salt(), solution=solution))

    def take(self, variant: str, *players: str) -> Secret:
        """A deal for these players, or with none, for the daily race.

        Of two players, the one who has taken fewer lately decides how many must be left. Raises
        Unavailable if there is no deal for them yet.
        """
        lately = [self._taken_lately(variant, player) for player in players]
        leave = KEPT_FOR_DAILY + min(lately) if players else 0
        self.alarm.within(0)
        if len(self.deals[variant]) <= leave:
            if leave <= KEPT_FOR_DAILY:
                self._awaited[variant] = leave
            raise Unavailable(
                "A winnable deal is being proved. Try again shortly.", "proving_deal", retry_ms=500
            )
        for player in players:
            self._charge(variant, player)
        if players:
            self._raise_demand(variant)
        return self.deals[variant].pop()

    def put_back(self, variant: str, secret: Secret, *players: str) -> None:
        """Undo a `take` whose deal was certainly never stored."""
        self.deals[variant].append(secret)
        for player in players:
            if (variant, player) in self._forgiven_at:
                self._forgiven_at[variant, player] -= FORGIVEN_EVERY_MS

    def _taken_lately(self, variant: str, player: str) -> int:
        debt = max(0, self._forgiven_at.get((variant, player), 0) - self._clock())
        return min(-(-debt // FORGIVEN_EVERY_MS), self._most_left_for_others)

    def _charge(self, variant: str, player: str) -> None:
        now = self._clock()
        until = max(now, self._forgiven_at.pop((variant, player), now)) + FORGIVEN_EVERY_MS
        latest = now + (self._most_left_for_others + 1) * FORGIVEN_EVERY_MS
        self._forgiven_at[variant, player] = min(until, latest)
        debts = self._forgiven_at
        while len(debts) > REMEMBERED_PLAYERS or next(iter(debts.values())) < now:
            debts.popitem(last=False)

    @property
    def _most_left_for_others(self) -> int:
        return max(0, self._size - KEPT_FOR_DAILY) // 2

    def _demand(self, variant: str) -> int:
        left = max(0, self._in_demand_until[variant] - self._clock())
        return -(-left // DEMAND_FADES_EVERY_MS)

    def _raise_demand(self, variant: str) -> None:
        now = self._clock()
        until = max(now, self._in_demand_until[variant]) + DEMAND_FADES_EVERY_MS
        self._in_demand_until[variant] = min(until, now + self._crowd * DEMAND_FADES_EVERY_MS)

    def _wanted(self, variant: str) -> int:
        """How many to keep, once every variant has the usual number."""
        if EXPERTS[variant].quick_to_prove:
            return self._crowd
        return min(self._crowd, self._size + self._demand(variant))

    def _to_prove(self) -> tuple[list[str], bool]:
        """The variants whose need is the greatest, and whether to hurry for them."""
        counts = {variant: len(deals) for variant, deals in self.deals.items()}
        self._awaited = {one: n for one, n in self._awaited.items() if counts[one] <= n}
        short = [one for one in EXPERTS if counts[one] < self._size]
        short = short or [one for one in EXPERTS if counts[one] < self._wanted(one)]
        awaited = [one for one in self._awaited if one in short]
        empty = [one for one in short if counts[one] <= KEPT_FOR_DAILY]
        # One player must leave half the reserve, so it takes a crowd to draw it below that.
        low = [one for one in short if counts[one] < self._most_left_for_others]
        # After a start every variant is empty, and the quick ones mustn't wait for the slow.
        urgent = [*awaited, *(one for one in empty if EXPERTS[one].quick_to_prove)]
        urgent = urgent or empty or [one for one in low if self._demand(one)]
        return urgent or short, bool(urgent)

    async def refill(self) -> float:
        """Try one deal. Variants take turns, so that a hard one can't starve the rest."""
        variants, hurry = self._to_prove()
        if not variants:
            return LONG_REST
        variant = min(variants, key=lambda one: self._tried_at.get(one, 0))
        began = self._tried_at[variant] = time.monotonic()
        cards = shuffled(EXPERTS[variant].rules.deck)
        deal = " ".join(cards)
        # The deal is logged only if the search fails, and then it is never played.
        if line := await self.prover.call(proved_line, variant, cards, about={"deal": deal}):
            self.add(variant, deal, " ".join(line))
        return 0 if hurry else REST * (time.monotonic() - began)
