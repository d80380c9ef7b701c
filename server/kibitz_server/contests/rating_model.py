"""How a duel moves two ratings. The formulas are openskill's. Pure."""

from openskill.models import PlackettLuce

from kibitz_protocol.ratings import OPPONENTS_NEEDED

from ..store.ratings import PlayerRating, RatingChange

FIRST_MEAN, FIRST_DEVIATION = 1500.0, 200.0
SETTLED_DEVIATION = 170
"""A rating is settled once its deviation is as low as this, after about seven even duels."""
# With this beta, a gap of 400 between two exact ratings means odds of ten to one, as in Elo's
# system. Tau is added to the deviation at each duel, so that a rating can follow a player who
# improves.
_MODEL = PlackettLuce(mu=FIRST_MEAN, sigma=FIRST_DEVIATION, beta=123, tau=4)
_RANKS = {"won": [1.0, 2.0], "lost": [2.0, 1.0], "drawn": [1.0, 1.0]}


def first_rating(player: str, variant: str, bot: bool) -> PlayerRating:
    return PlayerRating(player, variant, bot, FIRST_MEAN, FIRST_DEVIATION)


def after_duel(
    one: PlayerRating, other: PlayerRating, result: str
) -> tuple[PlayerRating, PlayerRating]:
    """Both ratings, after `one` has `won`, `lost` or `drawn`."""
    teams = [[_MODEL.rating(mu=player.mean, sigma=player.deviation)] for player in (one, other)]
    (first,), (second,) = _MODEL.rate(teams, ranks=_RANKS[result])
    return (
        _moved(one, first.mu, first.sigma, one.duels + 1, (*one.opponents, other.player)),
        _moved(other, second.mu, second.sigma, other.duels + 1, (*other.opponents, one.player)),
    )


def precision(rating: PlayerRating) -> float:
    return rating.deviation**-2


def without(rating: PlayerRating, change: RatingChange, opponents: tuple[str, ...]) -> PlayerRating:
    """The rating with one duel's change taken back. What later duels added stays."""
    if rating.duels == 1:
        return first_rating(rating.player, rating.variant, rating.bot)
    deviation = max(precision(rating) - change.precision, FIRST_DEVIATION**-2) ** -0.5
    return _moved(rating, rating.mean - change.mean, deviation, rating.duels - 1, opponents)


def _moved(
    rating: PlayerRating, mean: float, deviation: float, duels: int, met: tuple[str, ...]
) -> PlayerRating:
    opponents = tuple(dict.fromkeys(met))[:OPPONENTS_NEEDED]
    return rating._replace(
        mean=mean,
        deviation=deviation,
        duels=duels,
        opponents=opponents,
        provisional=deviation > SETTLED_DEVIATION or len(opponents) < OPPONENTS_NEEDED,
    )
