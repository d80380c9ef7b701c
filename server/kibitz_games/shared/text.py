"""The refusals that several games share."""

from .refusals import RefusalText

_GAME = "{family} is a game's name, and the last word a move that only other games have."
_LABEL = "{label} is a pile's name on screen, such as Column 3."

NO_DRAW = RefusalText("no_such_move", "{family} has no draw.", when={"move": "draw"}, note=_GAME)
NO_TURN = RefusalText("no_such_move", "{family} has no turn.", when={"move": "turn"}, note=_GAME)
NO_PILE = RefusalText("no_pile", "There is no pile called {pile}.")
SAME_PILE = RefusalText("same_pile", "Cards must move to another pile.")
AGAINST_RULES = RefusalText("against_rules", "That move isn't legal.")

ONLY_DRAWN_FROM = RefusalText("only_drawn_from", "The stock is only drawn from.")
ONLY_DRAWN_TO = RefusalText("only_drawn_to", "Only drawn cards go to the waste.")
NO_REDEAL = RefusalText("no_redeal", "The stock is empty, and there is no redeal.")

PILE_EMPTY = RefusalText("pile_empty", "{label} is empty.", note=_LABEL)
PILE_FACE_DOWN = RefusalText("pile_face_down", "The cards in {label} are face down.", note=_LABEL)
TOO_FEW_FACE_UP = RefusalText(
    "too_few_face_up",
    "{label} has only {cards} face-up card.",
    "{label} has only {cards} face-up cards.",
    counted="cards",
    note=_LABEL,
)

STAYS_HOME = RefusalText("stays_home", "Cards never leave a foundation.")
HOME_ONE_AT_A_TIME = RefusalText("home_one_at_a_time", "Cards go to a foundation one at a time.")
FOUNDATION_COMPLETE = RefusalText("foundation_complete", "That foundation is complete.")
FOUNDATION_NEEDS_OTHER = RefusalText(
    "foundation_needs_other", "The {card} can't go there: that foundation needs the {wanted}."
)

NOT_ONE_LOWER = RefusalText(
    "not_one_lower", "The {card} can't go on the {onto}: it must be one rank lower."
)
NOT_SAME_SUIT = RefusalText(
    "not_same_suit", "The {card} can't go on the {onto}: it must be of the same suit."
)
SAME_COLOUR = RefusalText(
    "same_colour", "The {card} can't go on the {onto}: colours must alternate."
)
SPACE_FOR_KING = RefusalText(
    "wrong_rank_for_space",
    "The {card} can't go on an empty pile: only a king can.",
    when={"rank": "K"},
)
SPACE_FOR_OTHER = RefusalText(
    "wrong_rank_for_space", "The {card} can't go on an empty pile: it is of the wrong rank."
)
