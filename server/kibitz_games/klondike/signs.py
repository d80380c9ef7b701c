"""What Klondike's odds are reckoned from. Sets of cards are bits, as in the model."""

from ..shared.odds import Signs
from ..shared.rules import Position
from .model import CARDS, KINGS, PAIRS, UNSEEN, Model, free, home_cards, members

LOW, ACES = (1 << 16) - 1, 0xF


def signs(draw: int, position: Position) -> Signs:
    model = Model(draw, position)
    up, anchors, wanted, talon, waste, _ = model.start
    in_talon = sum([1 << card for card in talon]) & CARDS
    reach = sum({1 << card for card in model.reachable(talon, waste)}) & CARDS
    hidden = CARDS & ~(up | in_talon | home_cards(wanted))
    tops = free(up, anchors)
    playable = tops >> 4 | wanted
    depths = [len(model.below[card]) for card in members(anchors)]
    covering = sum([1 << card for card in members(anchors) if model.below[card]])
    down, undrawn = sum(depths), talon.count(UNSEEN)
    seen = not undrawn
    turns, plays = (covering & playable).bit_count(), (reach & playable).bit_count()
    homeward = (up & tops & wanted).bit_count()
    idle = seen and not (turns or plays or homeward)
    at_hand = _pairs(tops | reach) >> 4
    return {
        "down": down,
        "down_root": down**0.5,
        "down_seen": down * seen,
        "deep": sum([depth * depth for depth in depths]),
        "deepest": max(depths, default=0),
        "covered": covering.bit_count(),
        "spaces": 7 - len(depths) - (up & KINGS & ~anchors).bit_count(),
        "kings_covering": (covering & KINGS).bit_count(),
        "home": position.home,
        "talon": len(talon),
        "talon_seen": len(talon) * seen,
        "talon_down": len(talon) * down * seen / 24,
        "undrawn": undrawn,
        "seen": seen,
        "passes": min(position.extra, 6),
        "turns": turns,
        "any_turn": turns > 0,
        "turns_soon": (covering & at_hand & ~playable).bit_count(),
        "turns_never": seen * (covering & ~(_pairs(tops | in_talon) >> 4 | playable)).bit_count(),
        "plays": plays,
        "plays_seen": seen * plays**0.5,
        "out_of_reach": (in_talon & playable & ~reach).bit_count(),
        "homeward": homeward,
        "idle": idle,
        "idle_down": idle * down,
        "hidden_low": seen * (hidden & LOW).bit_count(),
        "hidden_aces": seen * (hidden & ACES).bit_count(),
        "hidden_wanted": seen * (hidden & wanted).bit_count(),
        "hidden_playable": seen * (hidden & tops >> 4).bit_count(),
        "hidden_twins": seen * (hidden & hidden >> 1 & PAIRS).bit_count(),
        "hidden_kings": seen * (hidden & KINGS).bit_count(),
    }


def _pairs(cards: int) -> int:
    """These cards and their twins."""
    return ((cards | cards >> 1) & PAIRS) * 3
