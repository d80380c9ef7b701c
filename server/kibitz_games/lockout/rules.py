"""Lockout. The numbers in comments are those of the rules in the manual."""

from typing import NamedTuple

from kibitz_protocol.errors import IllegalMove
from kibitz_protocol.notation import Transfer, transfer

from ..shared import text as shared_text
from ..shared.building import Building, alternates, safe_moves
from ..shared.cards import (
    ACES,
    EMPTY,
    KINGS,
    NEXT_HOME,
    Card,
    Cards,
    Pile,
    Piles,
    homeward_moves,
    shifted,
    why_not_home,
)
from ..shared.refusals import texts_in
from ..shared.rules import Position, Rules, Unseen
from ..shared.stuck import dead_end, hopeless, turns_up
from . import text

BUILDING = Building(alternates, on_space=KINGS)
ROW = ("f1", "f2", "f3", "f4")
LOCKOUT = ("l1", "l2", "l3", "l4")
TABLEAU = ("t1", "t2", "t3", "t4")
PENALTY = ("p1", "p2", "p3", "p4", "p5", "p6")
SLOT_UNDER = dict(zip(LOCKOUT, ROW, strict=True))
FULL_STOCK = 38
FIRST_CLOSING_SIZE = 5


class Penalties(NamedTuple):
    """A position's `extra`."""

    closed: int = 0
    turned: bool = False


def is_foundation(slot: Pile) -> bool:
    return bool(slot.up) and slot.up[0] in ACES


def loose_cards(piles: Piles) -> dict[str, Card]:
    """The row's loose cards, by slot."""
    return {name: up[0] for name in ROW if (up := piles[name].up) and up[0] not in ACES}


def open_pile(position: Position) -> str | None:
    return None if position.extra.turned else PENALTY[position.extra.closed]


def building_piles(position: Position) -> list[str]:
    groups = [name for name in LOCKOUT if position.piles[name].up]
    return [*TABLEAU, *groups, *PENALTY[: position.extra.closed]]


def _homes(piles: Piles) -> dict[Card, str]:
    """The card that each unfinished foundation needs."""
    homes = {}
    for name in ROW:
        if (up := piles[name].up) and up[0] in ACES and up[-1] in NEXT_HOME:
            homes[NEXT_HOME[up[-1]]] = name
    return homes


def _aces_to_place(piles: Piles) -> list[str]:
    """The piles with an ace that must go to the row now (rule 8)."""
    sources = ("waste",) if piles["waste"].up else TABLEAU
    return [name for name in sources if (up := piles[name].up) and up[-1] in ACES]


def _opening_duties(position: Position, moves: list[str]) -> list[str]:
    """Before the first draw, the moves from the row to the tableau."""
    opening = len(position.piles["stock"].down) == FULL_STOCK
    return [move for move in moves if move[0] == "f" and "-t" in move] if opening else []


def _group_and_keys(piles: Piles, place: str) -> tuple[Cards, Cards]:
    """A group, and if it is locked the cards whose move would free it: its head, or its lock."""
    group, slot = piles[place].up, piles[SLOT_UNDER[place]]
    if not slot.up:
        return group, ()
    return group, group[:1] if is_foundation(slot) else group[:1] + slot.up


def _choice(piles: Piles, target: str, penalty: str | None, *, ace: bool) -> str | None:
    """What placing an ace, or the card in hand, does beyond building or going home."""
    if target == penalty:
        return "penalty"
    if target in LOCKOUT and not piles[target].up:
        return "lift"
    if target in ROW and not is_foundation(piles[target]):
        if piles[target].up:
            return "push"
        return "lock" if piles[f"l{target[1]}"].up else None if ace else "park"
    return None


class Lockout(Rules):
    duel_minutes = 15
    refusals = texts_in(text)

    def deal(self, cards: Cards) -> Position:
        piles = {"stock": Pile(down=cards[14:][::-1]), "waste": EMPTY}
        piles |= {name: Pile(up=(card,)) for name, card in zip(ROW, cards, strict=False)}
        piles |= dict.fromkeys(LOCKOUT, EMPTY)
        for name, places in zip(TABLEAU, ((4,), (5, 8), (6, 9, 11), (7, 10, 12, 13)), strict=True):
            column = tuple(cards[place] for place in places)
            piles[name] = Pile(column[:-1], column[-1:])
        piles |= dict.fromkeys(PENALTY, EMPTY)
        home = sum(is_foundation(piles[name]) for name in ROW)
        return Position(piles, home, 10 * home, Penalties())

    def legal(self, position: Position) -> list[str]:
        piles = position.piles
        if aces := _aces_to_place(piles):  # 9
            slots = [name for name in ROW if not piles[name].up] or list(loose_cards(piles))
            return [f"{source}-{slot}" for source in aces for slot in slots]
        if hand := piles["waste"].up:
            return sorted([f"waste-{target}" for target in self._places_for(position, hand[0])])
        return sorted(self._free_moves(position))

    def _places_for(self, position: Position, card: Card) -> list[str]:
        """Rule 10."""
        piles = position.piles
        places = [
            name for name in building_piles(position) if card in BUILDING.accepted(piles[name])
        ]
        if home := _homes(piles).get(card):
            places.append(home)
        if not set(places).isdisjoint(TABLEAU):
            return places
        if empty := [name for name in ROW if not piles[name].up]:
            return places + empty
        loose = loose_cards(piles)
        for place, slot in SLOT_UNDER.items():  # 11
            if not piles[place].up and slot in loose and alternates(card, loose[slot]):
                places.append(place)
        penalty = open_pile(position)
        return [*places, penalty] if penalty else places

    def _free_moves(self, position: Position) -> list[str]:
        """Rules 13 to 16."""
        piles = position.piles
        building, locked = building_piles(position), self.locked(position)
        sources = [name for name in building if name not in locked] + list(loose_cards(piles))
        moves = BUILDING.moves(piles, [(name, piles[name].up) for name in sources], building)
        moves += homeward_moves(piles, sources, _homes(piles))
        for name in locked:
            group = piles[name].up
            takers = (one for one in TABLEAU if group[0] in BUILDING.accepted(piles[one]))
            moves += [str(Transfer(name, target, len(group))) for target in takers]
        stock, penalty = piles["stock"].down, open_pile(position)
        if stock and not _opening_duties(position, moves):
            moves.append("draw")
        if not stock and penalty and piles[penalty].down:
            moves.append("turn")
        return moves

    def play(self, position: Position, move: str) -> Position:
        before, home, _, penalties = position
        closed = penalties.closed
        parts = transfer(move)
        if parts is None:
            source = "stock" if move == "draw" else PENALTY[closed]
            down = before[source].down
            if move == "draw":
                piles = before | {"stock": Pile(down[:-1]), "waste": Pile(up=down[-1:])}
            else:
                piles = before | {source: Pile(down[:-1], down[-1:])}
                penalties = Penalties(closed + 1, turned=True)
            return Position(piles, home, 10 * home, penalties)
        source, target, size = parts
        piles = shifted(before, source, target, size)
        card, pile = before[source].up[-size], before[target]
        if target in ROW:
            if card in ACES:  # 9: whatever lay there goes to the hand
                piles[target] = Pile(up=(card,))
                if pile.up:
                    piles["waste"] = pile
            home += is_foundation(piles[target])
        elif target in LOCKOUT and not pile.up:  # 11
            slot = SLOT_UNDER[target]
            piles[target], piles[slot] = before[slot].plus((card,)), EMPTY
        elif target == open_pile(position):  # 12
            if len(pile.down) + 1 == FIRST_CLOSING_SIZE + closed:
                penalties = Penalties(closed + 1, penalties.turned)
            else:
                piles[target] = Pile((*pile.down, card))
        return Position(piles, home, 10 * home, penalties)

    def locked(self, position: Position) -> list[str]:
        piles = position.piles
        return [place for place, slot in SLOT_UNDER.items() if piles[place].up and piles[slot].up]

    def forced(self, position: Position, legal: list[str]) -> list[str]:
        if position.piles["waste"].up or _aces_to_place(position.piles):
            return legal
        return _opening_duties(position, legal)

    def notes(self, position: Position, legal: list[str]) -> dict[str, str]:
        piles, penalty = position.piles, open_pile(position)
        notes = {penalty: "open"} if penalty else {}
        notes |= dict.fromkeys(self.locked(position), "locked")
        if "turn" in legal:
            notes["turn"] = "turn"
        if aces := _aces_to_place(piles):
            notes["forced"] = "ace"
        elif piles["waste"].up:
            notes["forced"] = "hand"
        elif _opening_duties(position, legal):
            return notes | {"forced": "opening"}
        else:  # A loose card that goes home leaves a slot, which changes where the next may go.
            return notes | safe_moves(piles, legal, ROW, building_piles(position))
        for move in legal:
            if word := _choice(piles, move[-2:], penalty, ace=bool(aces)):
                notes[move] = word
        return notes

    def _is_tapped(self, source: str) -> bool:
        return True  # A card that can leave the row is a loose one.

    def _alike(self, position: Position, one: Transfer, other: Transfer) -> bool:
        """Tableau piles are all alike, and so are empty slots. Else the player chooses."""
        targets = one.target, other.target
        return all(to in TABLEAU or (to in ROW and not position.piles[to].up) for to in targets)

    def _remoteness(self, position: Position, move: Transfer) -> int:
        source, target, size = move
        card, pile = position.piles[source].up[-size], position.piles[target]
        if target in ROW and (pile.up or card in ACES):
            return 0
        if pile.up:
            return 1 if target in TABLEAU else 2
        return 3 if target in TABLEAU else 4

    def stuck(self, position: Position, legal: list[str], unseen: Unseen) -> bool:
        piles = position.piles
        if not legal:
            return True
        if piles["stock"].down or "turn" in legal or _aces_to_place(piles):
            return False
        homes = _homes(piles)
        if any(move[-2:] in homes.values() for move in legal) or turns_up(piles, legal):
            return False
        loose = loose_cards(piles).values()
        if (
            not piles["waste"].up
            and homes.keys().isdisjoint(loose)
            and hopeless(
                BUILDING,
                [piles[name] for name in TABLEAU + PENALTY[: position.extra.closed]],
                homes.keys(),
                groups=[_group_and_keys(piles, name) for name in LOCKOUT if piles[name].up],
                spares=[(card,) for card in loose],
            )
        ):
            return True
        return dead_end(
            position,
            lambda one: (self.play(one, move) for move in self.legal(one)),
            lambda one: (one.extra.closed, *map(Pile.view, one.piles.values())),
        )

    def _finishes(self, position: Position) -> bool:
        piles = position.piles
        settled = not (piles["stock"].down or piles["waste"].up or self.locked(position))
        if settled and all(is_foundation(piles[name]) for name in ROW):
            return True  # Every pile descends, so the lowest card that isn't home is on top.
        return super()._finishes(position)

    def _has_choice(self, position: Position) -> bool:
        return bool(_aces_to_place(position.piles))

    def _duty(self, position: Position, source: str | None) -> IllegalMove | None:
        """What must be done before anything moves from `source`."""
        hand, aces = position.piles["waste"].up, _aces_to_place(position.piles)
        if hand and source != "waste":
            return text.HAND_FIRST(card=hand[0])
        if aces and source not in aces:
            return text.ACE_FIRST(card=position.piles[aces[0]].up[-1])
        return None

    def _why_not_plain(self, position: Position, move: str) -> IllegalMove:
        stock = position.piles["stock"].down
        if duty := self._duty(position, None):
            return duty
        if move == "draw" and stock:
            return text.OPENING_MOVES_FIRST()
        if move == "draw":
            return shared_text.NO_REDEAL()
        if position.extra.turned:
            return text.TURN_USED()
        if stock:
            return text.TURN_TOO_SOON()
        return text.NOTHING_TO_TURN()

    def _why_not_between(self, source: str, target: str) -> IllegalMove | None:
        if target == "waste" and source != "stock":
            return self._refusal(text.ONLY_DRAWN_TO_HAND, target)
        return super()._why_not_between(source, target)

    def _why_not_transfer(self, position: Position, move: Transfer, head: Card) -> IllegalMove:
        source, target, size = move
        piles = position.piles
        if duty := self._duty(position, source):
            return duty
        if source in ROW and is_foundation(piles[source]):
            return shared_text.STAYS_HOME()
        if source in _aces_to_place(piles):
            if size == 1 and target in ROW and not is_foundation(piles[target]):
                return text.ACE_TO_EMPTY_SLOT(card=head)
            return text.ACE_TO_ROW()
        if source in self.locked(position) and (
            target not in TABLEAU or size < len(piles[source].up)
        ):
            return self._refusal(text.GROUP_LOCKED, source)
        if target in building_piles(position):
            return BUILDING.why_not(head, piles[target])
        if target in ROW and is_foundation(piles[target]):
            return why_not_home(head, size, NEXT_HOME.get(piles[target].up[-1]))
        if target in ROW and piles[target].up:
            place = f"l{target[1]}"
            if f"waste-{place}" in self.legal(position):
                return self._refusal(text.LIFT_INSTEAD, place)
            return text.ONTO_LOOSE_CARD()
        return self._why_not_parked(position, source, target, head)

    def _why_not_parked(
        self, position: Position, source: str, target: str, card: Card
    ) -> IllegalMove:
        """Why a card can't go to an empty slot or lockout place, or an unclosed penalty pile."""
        piles, penalty = position.piles, open_pile(position)
        if target in PENALTY and target != penalty:
            if penalty is None:
                return text.NO_OPEN_PENALTY()
            return self._refusal(
                text.PENALTY_NOT_OPEN,
                target,
                open=penalty,
                open_label=self.labels[penalty],
            )
        if source != "waste":
            return self._refusal(text.HAND_ONLY, target)
        if any(card in BUILDING.accepted(piles[name]) for name in TABLEAU):
            return text.FITS_TABLEAU(card=card)
        if not all(piles[slot].up for slot in ROW):
            return text.ROW_SLOT_EMPTY(card=card)
        return text.NOTHING_TO_LIFT(card=card)
