"""What the table shows offline is what gets played, or the player is told exactly what wasn't.

A seeded player moves, undoes and redoes in one or two tabs while the link comes and goes. The test
notes each change that the table showed, and then compares that list with the server's events.
"""

import asyncio
import re
from random import Random
from typing import NamedTuple

import pytest

from kibitz_games import Solitaire
from kibitz_protocol.notation import FACE_DOWN, SUIT_SIGNS, transfer
from tests.browser.visitor import NOTHING_WAITS, Gate, come_back, go_offline
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

OUTAGES = 5
UNDO, REDO = "undo", "redo"


class Shown(NamedTuple):
    action: str
    before: dict
    after: dict

    @property
    def name(self):
        """How the table's name for it begins."""
        if not (parts := transfer(self.action)):
            return self.action
        rank, suit = self.before[parts.source][-parts.size]
        return rank.replace("T", "10") + SUIT_SIGNS[suit]


def agree(shown, real):
    """Whether the table showed this position, but for the cards that had yet to turn up."""
    return all(
        len(shown[name]) == len(cards)
        and all(one in (card, FACE_DOWN) for one, card in zip(shown[name], cards, strict=True))
        for name, cards in real.items()
    )


class RandomPlayer:
    def __init__(self, visitor, client, game, deal, random):
        self.visitor, self.client, self.game = visitor, client, game
        self.deal, self.random = deal, random
        self.gates = {}
        """The gate of each open tab."""
        self.model = Solitaire(game.state.variant, deal=deal)
        """The game as the server has it, and during an outage as the table has shown it."""
        self.actions = []
        """All that the server has played."""
        self.played = self.lost = self.redone = 0

    async def open_tab(self):
        gate = Gate()
        tab = await self.visitor.another_tab(f"/game/{self.game.id}", gate.install)
        self.gates[tab] = gate

    async def close_tab(self):
        tab = self.any_tab()
        del self.gates[tab]
        await tab.page.close()

    def any_tab(self):
        return self.random.choice(list(self.gates))

    def apply(self, action):
        self.model.undo() if action == UNDO else self.model.play(action)

    def rewind(self):
        self.model = Solitaire(self.game.state.variant, deal=self.deal)
        for action in self.actions:
            self.apply(action)

    def legal_move(self, *, other_than=None):
        return self.random.choice([one for one in self.model.legal if one != other_than] or [None])

    async def perform(self, tab, action):
        parts = transfer(action)
        if action in (UNDO, REDO):
            await tab.page.keyboard.press("u" if action == UNDO else "y")
        elif not parts:
            await tab.page.keyboard.press(action[0])
        elif re.fullmatch(r"t\d-[tc]\d", action) and self.by_keys(action):
            for pile in parts[:2]:
                await tab.page.keyboard.press(pile[1] if pile[0] == "t" else " qwer"[int(pile[1])])
        else:
            await tab.drag(*parts)

    def by_keys(self, move):
        """Keys choose how many cards go to an empty column, so those moves are dragged."""
        target = transfer(move).target
        clear = target[0] == "c" or self.model.game.piles[target]
        return self.random.random() < 0.4 and clear and move in self.model.legal

    async def play_online(self):
        if move := self.legal_move():
            tab = self.any_tab()
            await self.perform(tab, move)
            await until(lambda: self.game.state.seq == len(self.actions) + 2)
            self.actions.append(move)
            self.apply(move)

    async def play_offline(self, piles):
        """Gives what the table showed, and how many of the first of those were legal."""
        shown, sound = [], None
        for _ in range(self.random.randint(2, 7)):
            luck = self.random.random()
            if luck < 0.1 and len(self.gates) > 1:
                await self.close_tab()
            if luck > 0.9:
                source, target = self.random.sample(range(1, 8), 2)
                action = f"t{source}-t{target}"
            elif sound is None and self.model.game.redo and self.random.random() < 0.6:
                action = REDO
            else:
                action = UNDO if luck > 0.6 else self.legal_move() or UNDO
            tab = self.any_tab()
            await tab.sees(piles)
            await self.perform(tab, action)
            before, piles = piles, await tab.piles()
            await tab.page.keyboard.press("Escape")
            if piles == before:
                continue
            if action == REDO:
                action, self.redone = self.model.game.redo[0], self.redone + 1
            if sound is None and action != UNDO and action not in self.model.legal:
                sound = len(shown)
            shown.append(Shown(action, before, piles))
            if sound is None:
                self.apply(action)
            elif transfer(action):
                break  # The model no longer says which cards are where.
        return shown, len(shown) if sound is None else sound

    async def reconnect(self):
        for tab, gate in self.gates.items():
            if self.random.random() < 0.4:
                await tab.page.goto("/static/icon.svg")
                gate.shut = False
                await tab.open(f"/game/{self.game.id}")
            else:
                await come_back(tab, gate)
            await tab.reads("Connected")
            await tab.page.wait_for_function(NOTHING_WAITS)
            await tab.settled()

    async def outage(self, *, last):
        """In some, and always in the last, another device moves first."""
        for tab in self.gates:
            await tab.sees(self.game.state.piles)
            await tab.settled()
        piles = await tab.piles()
        await asyncio.gather(*(go_offline(*pair) for pair in self.gates.items()))
        shown, sound = await self.play_offline(piles)

        self.rewind()
        rival = self.legal_move(other_than=shown[0].action) if shown else None
        if rival and (self.random.random() < 0.2 or last):
            await self.game.play(rival)
            self.actions.append(rival)
            self.apply(rival)
            sound = 0
        await self.reconnect()

        for step in shown[:sound]:
            self.actions.append(step.action)
            self.apply(step.action)
            assert agree(step.after, self.model.game.piles)
        await self.check_events()
        if lost := shown[sound:]:
            await until(lambda: self.is_told_of(lost))
        self.played, self.lost = self.played + sound, self.lost + len(lost)

    async def check_events(self):
        record = await self.client.record(self.game.id)
        events = record.events[1:]
        assert [UNDO if one.kind == "undone" else one.move for one in events] == self.actions
        await until(lambda: self.game.state.seq == record.game.seq)

    async def is_told_of(self, lost):
        if len(lost) > 3:
            names = f"{re.escape(lost[0].name)}[^,]*, and the {len(lost) - 1} moves after it"
        else:
            names = ", ".join(f"{re.escape(step.name)}[^,]*" for step in lost)
        said = [await tab.page.locator(".prompt").inner_text() for tab in self.gates]
        return any(re.search(f"Not played: {names}\\.$", words) for words in said)


@pytest.mark.parametrize(
    ("variant", "seed"), [("freecell", 13), ("klondike", 2), ("spider-1suit", 3)]
)
async def test_what_is_shown_is_played_or_named(visit, player, variant, seed):
    client, random = await player(), Random(seed)
    deal = Solitaire(variant, seed=seed).deal
    game = await client.start(variant, deal=deal)
    ada = RandomPlayer(await visit(None, client, tamper=True), client, game, deal, random)
    for number in range(1, OUTAGES + 1):
        while len(ada.gates) < random.randint(1, 2):
            await ada.open_tab()
        for tab in ada.gates:
            await tab.sees(game.state.piles)
        await ada.play_online()
        if random.random() < 0.4:
            await ada.any_tab().page.reload()
        await ada.outage(last=number == OUTAGES)
    assert ada.played >= OUTAGES and ada.lost and ada.redone
