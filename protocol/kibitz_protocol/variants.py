"""What a client is told of each variant, so that it can draw a game whose rules it doesn't know."""

from dataclasses import dataclass, field

from .notation import Param


@dataclass(kw_only=True)
class Place:
    """Where a pile lies on a grid of card-sized cells, and how to draw it.

    `role` is `stock`, `waste`, `foundation`, `tableau` or a word of the variant's own. `fan` is
    `none`, `down` or `right`, and `shown` limits a fan to the top cards. `mark` is printed on the
    empty pile. `tap` is the move that a tap on the pile asks for, when that move is legal.
    A card that is dropped on it, and may go only to `or_to`, is meant for there. It is closed by
    its `closes_at`-th card.
    """

    id: str
    label: str
    role: str
    column: int
    row: int
    fan: str = "none"
    shown: int | None = None
    mark: str = ""
    tap: str | None = None
    or_to: str | None = None
    closes_at: int | None = None


@dataclass(kw_only=True)
class Area:
    """A caption over `width` cells of one row."""

    label: str
    column: int
    row: int
    width: int


@dataclass(kw_only=True)
class Layout:
    """How to draw a variant. `narrow`, if given, suits a tall and narrow screen better."""

    columns: int
    rows: int
    piles: list[Place]
    areas: list[Area]
    narrow: "Layout | None" = None


@dataclass(kw_only=True)
class Button:
    move: str
    label: str


@dataclass(kw_only=True)
class Term:
    """What a word means to a player. A `costly` move can't be made good."""

    label: str
    text: str
    costly: bool = False


@dataclass(kw_only=True)
class Progress:
    """The figure that ranks a game which isn't won. Its `text` is worth showing if `unusual`.

    `brief` and `counted` say an amount of it, which goes in place of `{n}`. `counted` has a form
    for each of the language's plural categories. `chart` is the title of a chart of it.
    """

    label: str = "Home"
    text: str = "The cards home."
    unusual: bool = False
    brief: str = "{n} home"
    counted: dict[str, str] = field(
        default_factory=lambda: {"one": "{n} card home", "other": "{n} cards home"}
    )
    chart: str = "Cards home over time"


@dataclass(kw_only=True)
class Step:
    """One thing to tell a newcomer, about the piles with these `roles`."""

    roles: list[str]
    label: str
    text: str


@dataclass(kw_only=True)
class Lesson:
    """For a game that few know: a tour of its table, and a position to show beside its rules."""

    steps: list[Step]
    piles: dict[str, list[str]]
    locked: list[str]
    notes: dict[str, str]
    caption: str


@dataclass(kw_only=True)
class Variant:
    """A game that the server offers. `rules` is plain text, with blank lines between paragraphs.

    Variants of one `family` differ in their `level`. `cards` is the size of the deck, and
    `numbered` says whether deals have numbers. `buttons` are moves that no pile stands for.
    `opening` has, for each pile from the bottom up, the places in a deal of the cards dealt to it.
    `glossary` explains the words in events' `notes`, and `progress` the figure that ranks a race.
    """

    id: str
    name: str
    rules: str
    layout: Layout
    cards: int = 0  # The rules count their deck, and fill this in.
    family: str
    level: str | None = None
    numbered: bool = False
    buttons: list[Button] = field(default_factory=list)
    opening: dict[str, list[int]] = field(default_factory=dict)
    glossary: dict[str, Term] = field(default_factory=dict)
    progress: Progress = field(default_factory=Progress)
    lesson: Lesson | None = None


@dataclass(kw_only=True)
class Variants:
    """`featured` is the id of the variant whose daily the site leads with."""

    featured: str
    variants: list[Variant]


@dataclass(kw_only=True)
class Wording:
    """How to say an illegal move that has this `reason`, and the params in `when`.

    `forms` has a template for each plural category of the param `counted`, or else only `other`.
    """

    reason: str
    when: dict[str, Param]
    counted: str | None
    forms: dict[str, str]


@dataclass(kw_only=True)
class Refusals:
    """The first of the `wordings` that fits applies. `labels` are by variant, and then by pile."""

    wordings: list[Wording]
    labels: dict[str, dict[str, str]]
