"""Moving players' ratings, in the transaction that makes a duel rated or unrated."""

from collections.abc import Iterable

from sqlalchemy import Connection

from ..store import ratings
from ..store.ratings import PlayerRating, RatingChange
from . import rating_model
from .drafts import RaceDraft
from .kinds.duel import result

Ratings = dict[tuple[str, str], PlayerRating]


def follow(connection: Connection, races: Iterable[RaceDraft]) -> None:
    """Store the ratings that these races change, and put the changes in their drafts."""
    changed = [race for race in races if bool(race.row.rated) != bool(race.stored.rated)]
    keys = {(player, race.row.variant) for race in changed for player in race.seats}
    locked, changes = ratings.lock(connection, keys), list[RatingChange]()
    # Those taken back go first, since they count opponents from the changes that are stored.
    for race in sorted(changed, key=lambda race: bool(race.row.rated)):
        if race.row.rated:
            changes += _rate(race, locked)
        else:
            _take_back(connection, race, locked)
    ratings.save(connection, locked.values(), changes)


def _rate(race: RaceDraft, locked: Ratings) -> list[RatingChange]:
    variant, (one, other) = race.row.variant, race.everyone()
    before = locked[one.player.id, variant], locked[other.player.id, variant]
    after = rating_model.after_duel(*before, result(race, one, other))
    changes = []
    for entry, rival, old, new in zip((one, other), (other, one), before, after, strict=True):
        locked[new.player, variant] = new
        entry = entry._replace(rating=old.rating, provisional=old.provisional)
        race.change(entry._replace(rating_change=new.rating - old.rating))
        changes.append(
            RatingChange(
                race=race.row.id,
                player=new.player,
                variant=variant,
                rival=rival.player.id,
                at=race.now,
                number=new.duels,
                mean=new.mean - old.mean,
                precision=rating_model.precision(new) - rating_model.precision(old),
            )
        )
    return changes


def _take_back(connection: Connection, race: RaceDraft, locked: Ratings) -> None:
    for change in ratings.take_changes(connection, race.row.id):
        key = change.player, change.variant
        locked[key] = rating_model.without(locked[key], change, ratings.opponents(connection, *key))
        race.change(race.seats[change.player]._replace(rating_change=None))
