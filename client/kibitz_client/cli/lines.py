"""Line mode: games and races told as plain lines, for pipes and screen readers."""

from collections.abc import Iterable

from kibitz_protocol import Ended, Event, Game, Race, Standing, fold
from kibitz_protocol.pages import Reveal

from ..game import LiveGame
from ..race import LiveRace
from ..terminal import words
from .output import say


def show_piles(game: Game, names: Iterable[str]) -> None:
    for name in names:
        lock = " (locked)" if name in game.locked else ""
        say(f"  {name}: {words.pile(game.piles[name])}{lock}")


def show_table(game: Game) -> None:
    show_piles(game, game.piles)
    say(words.ending(game) if game.outcome else f"{words.tally(game)}.")


def introduce(game: Game, link: str) -> None:
    say(f"{words.who(game.player)} plays {game.variant}: {link}")
    show_table(game)


def tell(before: Game, event: Event) -> Game:
    """Say what happened and what it changed, and give the game after it."""
    game = fold(before, event)
    if isinstance(event, Ended):
        say(words.ending(game))
    else:
        say(f"{words.happening(before, event)}: {words.tally(game)}.")
        relocked = {*before.locked} ^ {*game.locked}
        show_piles(game, [name for name in game.piles if name in event.piles or name in relocked])
    return game


async def follow_game(live: LiveGame, link: str) -> None:
    introduce(game := live.state, link)
    async for event in live.events(game.seq):
        game = tell(game, event)


def introduce_race(race: Race, link: str) -> None:
    say(f"{words.race_name(race)}: {link}", f"{race.variant}, {words.race_terms(race)}.")


def show_standings(rows: list[Standing], you: Standing | None = None) -> None:
    for row in rows:
        say(words.standing(row) + (" (you)" if you and row.player.id == you.player.id else ""))
    if you and all(row.player.id != you.player.id for row in rows):
        say(f"{words.standing(you)} (you)")


def show_reveal(reveal: Reveal) -> None:
    say(f"Deal: {reveal.deal}")
    if reveal.solution:
        say(f"Solution: {reveal.solution}")


async def follow_race(live: LiveRace) -> None:
    """Say each change of state and each standing that changed, and at the end all of them."""
    state, told = "", set[str]()
    async for race in live.updates():
        if race.state != state:
            state = race.state
            say(f"The race is {words.race_state(race)}.")
        rows = [words.standing(row) for row in race.standings]
        for row in rows:
            if race.over or row not in told:
                say(row)
        told = set(rows)
