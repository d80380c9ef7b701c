"""What is derived from the log, written in the same transaction as the events."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, case, update

from .races import CHANGE_ENTRY
from .rows import Progress
from .schema import games, races

_END_GAME = update(games).where(games.c.id == bindparam("of_game"))
_ALL_ENDED = (races.c.kind == "live") & (races.c.playing == bindparam("ended"))
_MOVE_RACE = (
    update(races)
    .where(races.c.id == bindparam("of_race"))
    .values(
        rev=races.c.rev + 1,
        playing=races.c.playing - bindparam("ended"),
        state=case((_ALL_ENDED, "finished"), else_=races.c.state),
    )
    .returning(races.c.rev)
)


def _result(one: Progress) -> dict[str, object]:
    return {
        "home": one.home,
        "moves": one.moves,
        "outcome": one.outcome,
        "elapsed_ms": one.elapsed_ms,
    }


def record(connection: Connection, changes: Sequence[Progress]) -> None:
    """Store results and standings. A live race finishes with its last game."""
    if ended := [{"of_game": one.game, **_result(one)} for one in changes if one.outcome]:
        connection.execute(_END_GAME, ended)
    by_race: dict[str, list[Progress]] = defaultdict(list)
    for one in changes:
        if one.race:
            by_race[one.race].append(one)
    for race, moved in by_race.items():
        count = sum(one.outcome is not None for one in moved)
        rev = connection.scalar(_MOVE_RACE, {"of_race": race, "ended": count})
        shared = {"of_race": race, "rev": rev}
        connection.execute(
            CHANGE_ENTRY,
            [
                {**shared, "of_player": one.player, "undos": one.undos, **_result(one)}
                for one in moved
            ],
        )
