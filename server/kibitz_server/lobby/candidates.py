"""Which live games are worth listing, and which is best worth watching."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.objects import ListedGame
from kibitz_protocol.requests import LISTED

from ..games.loaded import LoadedGame
from ..settings import LOBBY_SHARE

T = TypeVar("T")
LIVE_MS, PRESENT_MS, LIVELY_MS = 10 * 60_000, 2 * 60_000, 30_000
"""For how long after its latest event a game is listed, may be featured, and is preferred."""
CONTENDERS = 8
"""How many of its best games a server works out the odds of."""
SETTLED, UNKNOWN, CLOSE = range(3)
CLOSE_ODDS = 0.15, 0.85
CLOSE_GAP = 0.25
"""The most that the first two in a close race are apart, as a share of the deck."""


@dataclass
class Candidate:
    game: ListedGame
    seq: int
    at: int
    origin: int = 0
    """The same for games from one address, on one server."""
    suspense: int = UNKNOWN


def choose(games: Iterable[LoadedGame], now: int, elsewhere: Container[str]) -> list[Candidate]:
    """This server's most watched and most recent games, those with a player first.

    `elsewhere` has the games whose players are on other servers.
    """
    since = now - LIVE_MS
    live = [one for one in games if one.state.last.at > since and not one.state.ended]
    live.sort(
        key=lambda one: (one.crowd.present, one.crowd.watchers, one.state.last.at), reverse=True
    )
    best = {one.row.id: one for one in _fairly(live, _address)}
    found = [_candidate(loaded, now, elsewhere) for loaded in best.values()]
    for one in _by_merit(found, now)[:CONTENDERS]:
        odds = best[one.game.id].odds()
        one.suspense = CLOSE if CLOSE_ODDS[0] <= odds <= CLOSE_ODDS[1] else SETTLED
    return found


def arrange(found: Iterable[Candidate], now: int) -> list[ListedGame]:
    """From every server's choice, the lobby's games, best worth watching first."""
    best = sorted(
        found, key=lambda one: (one.game.present, one.game.watchers, one.at), reverse=True
    )
    return [one.game for one in _fairly(_by_merit(_fairly(best, _origin), now), _origin)]


def closest_race(found: Iterable[Candidate], now: int) -> str | None:
    """The race whose two leading players are nearest, if they are close. People come first."""
    fields = defaultdict[str, list[ListedGame]](list)
    for one in found:
        if one.game.race and one.game.present and one.at > now - LIVELY_MS:
            fields[one.game.race].append(one.game)
    close = []
    for race, field in fields.items():
        first, *chasing = sorted(field, key=lambda game: game.progress, reverse=True)
        cards = len(EXPERTS[first.variant].rules.deck)
        if chasing and (gap := (first.progress - chasing[0].progress) / cards) <= CLOSE_GAP:
            close.append((all(game.player.bot for game in field), gap, race))
    return min(close)[-1] if close else None


def _by_merit(found: Iterable[Candidate], now: int) -> list[Candidate]:
    def merit(one: Candidate) -> tuple[bool, bool, bool, int, int, int, str]:
        game, lively = one.game, one.at > now - LIVELY_MS
        return (
            game.present,
            lively,
            not game.player.bot,
            one.suspense,
            game.watchers,
            game.home,
            game.id,
        )

    return sorted(found, key=merit, reverse=True)


def _candidate(loaded: LoadedGame, now: int, elsewhere: Container[str]) -> Candidate:
    row, last = loaded.row, loaded.state.last
    game = ListedGame(
        id=row.id,
        variant=row.variant,
        player=row.player,
        race=row.race,
        home=last.home,
        progress=loaded.state.play.progress,
        moves=last.moves,
        watchers=loaded.crowd.watchers,
        present=(loaded.crowd.attended or row.id in elsewhere) and last.at > now - PRESENT_MS,
    )
    suspense = SETTLED if last.stuck or last.finishable else UNKNOWN
    return Candidate(game, last.seq, last.at, hash(_address(loaded)), suspense)


def _address(loaded: LoadedGame) -> str:
    return loaded.holder or loaded.row.player.id


def _origin(candidate: Candidate) -> int:
    return candidate.origin or hash(candidate.game.player.id)


def _fairly(best_first: Iterable[T], source: Callable[[T], Hashable]) -> list[T]:
    """The first `LISTED` items, after moving those beyond a source's share to the end."""
    counts, first, surplus = Counter[Hashable](), list[T](), list[T]()
    for one in best_first:
        counts[whose := source(one)] += 1
        (first if counts[whose] <= LOBBY_SHARE else surplus).append(one)
        if len(first) == LISTED:
            break
    return (first + surplus)[:LISTED]
