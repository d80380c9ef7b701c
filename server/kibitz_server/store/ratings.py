"""Queries about ratings. A change to one needs its row locked."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, select, text

from kibitz_protocol import Player
from kibitz_protocol.ratings import OPPONENTS_NEEDED, RatedDuel, Rating, RatingStanding

from .ranks import shared_ranks
from .schema import players, rating_changes, ratings
from .sets import ForEach, inserting


class PlayerRating(NamedTuple):
    """A player's strength in a variant is estimated as `mean`, give or take `deviation`."""

    player: str
    variant: str
    bot: bool
    mean: float
    deviation: float
    duels: int = 0
    opponents: tuple[str, ...] = ()
    provisional: bool = True

    @property
    def rating(self) -> int:
        return round(self.mean)

    def shown(self) -> Rating:
        return Rating(
            rating=self.rating,
            provisional=self.provisional,
            duels=self.duels,
            opponents=len(self.opponents),
        )


class RatingChange(NamedTuple):
    """What a duel added to a player's mean, and to its precision, which is 1 / deviation²."""

    race: str
    player: str
    variant: str
    rival: str
    at: int
    number: int
    mean: float
    precision: float


_ADD = inserting(ratings, "ON CONFLICT DO NOTHING")
_SAVE = inserting(
    ratings,
    "ON CONFLICT (player, variant) DO UPDATE SET "
    + ", ".join(f"{one.name} = excluded.{one.name}" for one in ratings.c if not one.primary_key),
)
_ROWS = f"""SELECT {", ".join(PlayerRating._fields)} FROM given JOIN ratings USING (player, variant)
    ORDER BY player, variant"""
_LOCK = ForEach(ratings.c["player", "variant"], f"{_ROWS} FOR UPDATE OF ratings", sqlite=[_ROWS])
_ADD_CHANGES = inserting(rating_changes)
_LISTED = text("NOT provisional")


def _read(columns: Sequence[Any]) -> PlayerRating:
    player, variant, bot, mean, deviation, duels, opponents, provisional = columns
    rivals = tuple(opponents.split())
    return PlayerRating(
        player, variant, bool(bot), mean, deviation, duels, rivals, bool(provisional)
    )


def _columns(some: Iterable[PlayerRating]) -> list[Sequence[Any]]:
    return [
        (*one[:6], " ".join(one.opponents), one.provisional, one.rating) for one in sorted(some)
    ]


def add_if_new(connection: Connection, first: Iterable[PlayerRating]) -> None:
    """A player gets a row at their first seek, so that there is always one to lock."""
    _ADD(connection, _columns(first))


def lock(
    connection: Connection, keys: Collection[tuple[str, str]]
) -> dict[tuple[str, str], PlayerRating]:
    """The ratings of these pairs of player and variant."""
    found = map(_read, _LOCK(connection, sorted(keys)))
    return {(one.player, one.variant): one for one in found}


def save(
    connection: Connection, changed: Iterable[PlayerRating], changes: Sequence[RatingChange]
) -> None:
    _SAVE(connection, _columns(changed))
    _ADD_CHANGES(connection, changes)


def take_changes(connection: Connection, race: str) -> list[RatingChange]:
    """Delete a duel's changes, and give them."""
    its = rating_changes.c.race == race
    found = [RatingChange(*row) for row in connection.execute(select(rating_changes).where(its))]
    connection.execute(delete(rating_changes).where(its))
    return found


def opponents(connection: Connection, player: str, variant: str) -> tuple[str, ...]:
    """As many of the player's different opponents as a rating needs."""
    theirs = rating_changes.c.player == player, rating_changes.c.variant == variant
    query = select(rating_changes.c.rival).where(*theirs).distinct().limit(OPPONENTS_NEEDED)
    return tuple(connection.scalars(query))


def of_player(connection: Connection, player: str) -> dict[str, PlayerRating]:
    """Their rating in each variant in which they have a rated duel."""
    query = select(*ratings.c[PlayerRating._fields]).where(ratings.c.player == player)
    return {one.variant: one for one in map(_read, connection.execute(query)) if one.duels}


def count(connection: Connection, variant: str, bots: bool, above: int | None = None) -> int:
    """How many are in a variant's table, or are in it with a higher rating than `above`."""
    query = select(func.count()).where(_LISTED, ratings.c.variant == variant, ratings.c.bot == bots)
    if above is not None:
        query = query.where(ratings.c.rating > above)
    return connection.scalar(query) or 0


def page(
    connection: Connection, variant: str, bots: bool, offset: int, limit: int
) -> list[RatingStanding]:
    rows = connection.execute(
        select(*players.c["id", "name"], *ratings.c["rating", "duels"])
        .join_from(ratings, players, players.c.id == ratings.c.player)
        .where(_LISTED, ratings.c.variant == variant, ratings.c.bot == bots)
        .order_by(ratings.c.rating.desc(), ratings.c.player)
        .offset(offset)
        .limit(limit)
    ).all()
    first = count(connection, variant, bots, above=rows[0].rating) + 1 if rows else 0
    ranks = shared_ranks([row.rating for row in rows], first, offset)
    return [
        RatingStanding(
            rank=rank, player=Player(id=one, name=name, bot=bots), rating=rating, duels=duels
        )
        for rank, (one, name, rating, duels) in zip(ranks, rows, strict=True)
    ]


def history(connection: Connection, player: str, variant: str, limit: int) -> list[RatedDuel]:
    """Their latest rated duels. Each rating is worked back from today's, so that the series has
    no trace of a duel that was taken back.
    """
    theirs = rating_changes.c.player == player, rating_changes.c.variant == variant
    today = select(ratings.c.mean).where(ratings.c.player == player, ratings.c.variant == variant)
    rows = connection.execute(
        select(*rating_changes.c["race", "at", "mean"], *players.c["id", "name", "bot"])
        .add_columns(today.scalar_subquery())
        .join_from(rating_changes, players, players.c.id == rating_changes.c.rival)
        .where(*theirs)
        .order_by(rating_changes.c.at.desc(), rating_changes.c.number.desc())
        .limit(limit)
    )
    duels, since = list[RatedDuel](), 0.0
    for race, at, change, rival, name, bot, mean in rows:
        after, before = round(mean - since), round(mean - since - change)
        player_met = Player(id=rival, name=name, bot=bot)
        duels.append(
            RatedDuel(race=race, at=at, rival=player_met, rating=after, change=after - before)
        )
        since += change
    return duels
