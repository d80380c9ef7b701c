"""Players, their devices, and whom they follow."""

from typing import NamedTuple

from kibitz_server.ids import digest
from kibitz_server.lookalikes import look
from kibitz_server.store.search import folded
from kibitz_server.store.words import BANNED_NAME, DELETED_NAME

VETERAN, NEWCOMER, MODERATOR, HOUSE_BOT = "veteran", "newcomer", "moderator", "housebot"
FOLLOWED = 50
"""Whom the veteran follows. The list has no pages, so it is as long at every size."""
_FIRST = "Bold Brisk Calm Canny Deft Eager Keen Lucky Merry Nimble Patient Plucky Quiet Sly Steady"
_SECOND = "Avocet Crane Curlew Dunlin Finch Heron Ibis Kestrel Lapwing Lark Magpie Plover Robin"


class Person(NamedTuple):
    id: str
    name: str
    look: str
    bot: bool = False


def token_of(player):
    return digest(f"token of {player}")


class People:
    """They join all through the period, and the earliest play the most."""

    def __init__(self, world):
        self._world, dice = world, world.dice
        names = [f"{first} {second}" for first in _FIRST.split() for second in _SECOND.split()]
        looks = {name: look(name) for name in (*names, BANNED_NAME, DELETED_NAME)}
        self.veteran, self.newcomer, self.moderator, self.house_bot = (
            self._add(Person(one, one.title(), look(one), one == HOUSE_BOT), at)
            for one, at in (
                *((VETERAN, world.began), (NEWCOMER, world.now)),
                *((MODERATOR, world.began), (HOUSE_BOT, world.began)),
            )
        )
        self.crowd = []
        for number in range(world.size.players):
            at = world.began + (world.now - world.began) * number // world.size.players
            name = {998: BANNED_NAME, 999: DELETED_NAME}.get(number % 1000) or dice.choice(names)
            own = str(number) if number % 3 == 0 and name in names else ""
            bot = number % 200 == 199 and name in names
            person = Person(world.new_id(at), name + own, looks[name] + own, bot)
            self.crowd.append(self._add(person, at))
        self.joined = len(self.crowd)

    def on_day(self, day):
        size = self._world.size
        least = min(size.players, 4 * size.featured)
        self.joined = max(least, size.players * (day + 1) // size.days)

    def one(self):
        return self.crowd[int(self.joined * self._world.dice.random() ** 2)]

    def some(self, count, *first):
        """Different people, beginning with those that are given."""
        found = dict.fromkeys(first)
        while len(found) < count:
            found[self.one()] = None
        return list(found)

    def add_follows(self):
        world, veteran = self._world, self.veteran
        pairs = [self.some(2) for _ in range(world.size.follows)]
        pairs += [(veteran, one) for one in self.crowd[:FOLLOWED]]
        pairs += [(one, veteran) for one in self.crowd[: world.size.own_followers]]
        for follower, player in dict.fromkeys(map(tuple, pairs)):
            world.add("follows", {"follower": follower.id, "player": player.id, "at": world.now})

    def _add(self, person, at):
        world, (player, name, _, bot) = self._world, person
        row = {"id": player, "name": name, "bot": bot, "created_at": at}
        row |= {"banned": name == BANNED_NAME, "deleted": name == DELETED_NAME}
        row |= {"moderator": player == MODERATOR, "token_hash": digest(token_of(player))}
        if row["banned"]:
            row["own_name"] = "Rude name"
        elif not row["deleted"]:
            row["folded_name"] = folded(name)
        if world.dice.random() < 0.3 and at < world.now - 3_600_000:
            row["changed_at"] = at
        world.add("players", row)
        for device in () if row["deleted"] else ("first", "phone")[: 1 + (at % 5 == 0)]:
            its = {"player": player, "added_at": at, "used_at": world.now}
            world.add("devices", its | {"id": device, "label": device.title()})
            if device != "first" or not world.format_2:  # There it was in the player's row.
                hashed = digest(token_of(player if device == "first" else player + device))
                token = {"hash": hashed, "kind": "token", "device": device, "at": at}
                world.add("credentials", its | token)
        return person
