"""Somebody at a screen reader, who has only the accessibility tree and the live regions."""

import re

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.notation import transfer

DOWN = "face-down card"
CARD = r"\w+ of (?:clubs|diamonds|hearts|spades)"
RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

# Keeps whatever is put into any live region of the page, other than the link's state.
LISTEN = """
  window.heard = [];
  const live = "[aria-live], [role=status]:not(#link), [role=alert], [role=log]";
  new MutationObserver((changes) => {
    for (const { target, addedNodes, type } of changes) {
      if (!(target.closest ? target : target.parentElement)?.closest(live)) continue;
      const nodes = type === "characterData" ? [target] : [...addedNodes];
      heard.push(...nodes.map((node) => node.textContent).filter((text) => text.trim()));
    }
    window.wake?.();
  }).observe(document, { subtree: true, childList: true, characterData: true });
"""
NEXT_LINE = """() => new Promise((resolve, reject) => {
  const timer = setTimeout(() => reject(new Error("Nothing was said.")), 30000);
  (window.wake = () => {
    if (!heard.length) return;
    window.wake = clearTimeout(timer);
    resolve(heard.shift());
  })();
})"""


def spoken(card):
    return DOWN if card == "??" else f"{RANKS.get(card[0], card[0])} of {SUITS[card[1]]}"


def line_in_cards(case):
    """A win as a friend would dictate it: "draw", or a card and "home", "space" or another card."""
    rules = EXPERTS[case["variant"]].rules
    position = rules.deal(tuple(case["deal"].split()))
    for move in case["moves"]:
        if parts := transfer(move):
            onto = position.piles[parts.target].up
            place = spoken(onto[-1]) if onto else "space"
            home = rules.roles[parts.target] == "foundation"
            yield spoken(position.piles[parts.source].up[-parts.size]), "home" if home else place
        else:
            yield move, None
        position = rules.play(position, move)


class Ears:
    def __init__(self, page):
        self._page = page

    @staticmethod
    async def install(page):
        await page.add_init_script(LISTEN)

    async def next(self):
        return " ".join((await self._page.evaluate(NEXT_LINE)).split())

    async def hear(self, *lines):
        for line in lines:
            assert (heard := await self.next()) == line, heard

    async def press(self, key):
        await self._page.keyboard.press(key)
        return await self.next()

    async def unheard(self):
        return await self._page.evaluate("heard")


class Memory:
    """A game of Klondike as its listener has it: each pile's cards by name, under its label."""

    def __init__(self, summaries):
        self.piles = {}
        for summary in summaries:
            label, cards = summary.lower().split(": ")
            down = re.match(r"(\d+) face-down", cards)
            self.piles[label] = [DOWN] * int(down[1] if down else 0) + re.findall(CARD, cards)
        self._source = None

    def holding(self, card):
        return next(label for label, cards in self.piles.items() if card in cards)

    def space(self):
        return next(name for name, cards in self.piles.items() if "tableau" in name and not cards)

    def _move(self, source, target, size):
        self.piles[target] += self.piles[source][-size:]
        del self.piles[source][-size:]

    def take_in(self, line):
        for sentence in line.lower().removesuffix(".").split(". "):
            self._take_in(sentence)

    def _take_in(self, sentence):
        piles = self.piles
        if said := re.fullmatch(rf"({CARD})(?: and (\d+) more)? from (.+) to (.+)", sentence):
            self._source, size = said[3], int(said[2] or 0) + 1
            assert piles[said[3]][-size] == said[1]
            self._move(said[3], said[4], size)
        elif said := re.fullmatch(rf"({CARD}) turned up", sentence):
            assert piles[self._source].pop() == DOWN
            piles[self._source].append(said[1])
        elif said := re.fullmatch(rf"({CARD}) is face down again on (.+)", sentence):
            assert piles[said[2]].pop() == said[1]
            piles[said[2]].append(DOWN)
        elif sentence.startswith("drew "):
            cards = re.findall(CARD, sentence)
            del piles["stock"][-len(cards) :]
            piles["waste"] += cards
        elif said := re.fullmatch(r"(\d+) cards? went back from waste to stock", sentence):
            self._move("waste", "stock", int(said[1]))
            piles["stock"] = [DOWN] * len(piles["stock"])
        elif said := re.fullmatch(r"waste turned over, with (\d+) cards? to draw", sentence):
            piles |= {"waste": [], "stock": [DOWN] * int(said[1])}
        elif said := re.fullmatch(rf"top of (.+): ({CARD})", sentence):
            assert piles[said[1]][-1] == said[2]
        elif said := re.fullmatch("(.+) is empty", sentence):
            assert piles[said[1]] == []
        else:
            assert re.search("^move taken back|is covered again|as good as won", sentence), sentence
