"""What a variant's glossary and layout say about the moves on offer."""

from kibitz_protocol import Game, Variant
from kibitz_protocol.notation import transfer
from kibitz_protocol.variants import Layout, Term


def why_forced(game: Game, variant: Variant) -> Term | None:
    return variant.glossary.get(game.notes.get("forced", ""))


def choices(game: Game, variant: Variant) -> list[tuple[Term, list[str]]]:
    """Each kind of move that needs explaining, with the legal moves of that kind."""
    kinds: dict[str, list[str]] = {}
    for move in game.legal:
        if (word := game.notes.get(move, "")) in variant.glossary and word != "safe":
            kinds.setdefault(word, []).append(move)
    return [(variant.glossary[word], moves) for word, moves in kinds.items()]


def intended_move(game: Game, layout: Layout, move: str) -> str:
    """If a move is illegal, but legal to its target's `or_to` pile, the player means that one."""
    if move not in game.legal and (parts := transfer(move)):
        for place in layout.piles:
            if place.id == parts.target and place.or_to:
                other = str(parts._replace(target=place.or_to))
                return other if other in game.legal else move
    return move
