"""Line mode: games and races told as plain lines, for pipes and screen readers."""

from collections.abc import Callable, Iterable, Sized

from kibitz_protocol import Ended, Event, Game, Race, RacePage, Standing, Variant, fold
from kibitz_protocol.objects import ListedRace
from kibitz_protocol.pages import Reveal

from ..address import origin
from ..race import LiveRace
from ..rounds import own_clocks
from ..shared import words
from ..shared.lookup import hosts, may_end_for_host, with_own_row
from .output import NewLines, say
from .session import Session


def show_piles(game: Game, names: Iterable[str]) -> None:
    for name in names:
        lock = " (locked)" if name in game.locked else ""
        say(f"  {name}: {words.pile(game.piles[name])}{lock}")


def show_table(game: Game) -> None:
    show_piles(game, game.piles)
    say(words.ending(game) if game.outcome else f"{words.score_line(game)}.")


def introduce(game: Game, link: str) -> None:
    say(f"{words.name_of(game.player)} plays {game.variant}: {link}")
    if terms := words.terms(game):
        say(f"This game: {terms}.")
    show_table(game)


def show_event(before: Game, event: Event) -> Game:
    """Say what happened and what it changed, and give the game after it."""
    game = fold(before, event)
    if isinstance(event, Ended):
        say(words.ending(game))
    else:
        say(f"{words.event_text(before, event)}: {words.score_line(game)}.")
        relocked = {*before.locked} ^ {*game.locked}
        show_piles(game, [name for name in game.piles if name in event.piles or name in relocked])
    return game


def introduce_race(race: Race, link: str) -> None:
    say(f"{words.race_name(race)}: {link}", f"{race.variant}, {words.race_terms(race)}.")
    if race.title:
        say(f"Title: {race.title}")
    if rules := words.special_terms(race):
        say(f"Also: {', '.join(rules)}.")
    if race.tournament:
        say(f"Tournament: {origin(link)}/tournament/{race.tournament}")
        if not race.over and (own_clocks(race) or (race.starts_at and race.state == "open")):
            say(f"It {words.round_status(race)}.")


def how_to_return(session: Session, live: LiveRace) -> str:
    if (player := session.client.player) and player.bot:  # `kibitz race join` acts as the person.
        return "The bot's seat is kept. Run this command again, and it goes on."
    return f"Your seat is kept. Come back with: kibitz race join {session.link('race', live.id)}"


def list_race(race: ListedRace, link: str, *notes: str) -> None:
    state = ", ".join([race.variant, words.race_state(race), *words.special_terms(race), *notes])
    say(f"{link}  {state}: {words.race_name(race)}" + f", “{race.title}”" * bool(race.title))


def remarks(session: Session, live: LiveRace) -> list[str]:
    """What the state and the standings leave unsaid."""
    found = [words.why_ended(live.state), live.barred]
    client, gathering, race = session.client, live.gathering, live.state
    away = gathering.away if gathering else live.absent
    if rows := [row for row in race.standings if row.player.id in away]:
        found.append(f"Away: {', '.join(words.name_of(row.player, row.namesake) for row in rows)}.")
    if gathering and gathering.missing:
        missing = ", ".join(map(words.name_of, gathering.missing))
        found.append(f"{words.missing_label(race)}: {missing}.")
    if gathering and gathering.host_gone and race.state == "open" and not hosts(client, race):
        found.append(words.HOST_GONE)
    if may_end_for_host(client, live):
        found.append(f"{words.ABANDONED} Run: kibitz race end {session.link('race', race.id)}")
    return [remark for remark in found if remark]


def show_remarks(session: Session, live: LiveRace) -> None:
    for remark in remarks(session, live):
        say(remark)


def show_standings(race: Race, you: Standing | None, variant: Variant) -> None:
    own = you and you.player.id
    for row in with_own_row(race.standings, you):
        say(words.standing(row, race, variant) + " (you)" * (row.player.id == own))


def show_yardstick(page: RacePage) -> None:
    if yardstick := words.yardstick(page.race, page.you, page.par_ms):
        say(yardstick)


def show_reveal(reveal: Reveal) -> None:
    say(f"Deal: {reveal.deal}")
    if reveal.solution:
        say(f"Solution: {reveal.solution}")


async def follow_race(session: Session, live: LiveRace, variant: Variant) -> None:
    """Say each state, remark and standing that is new, and at the end every standing."""
    state, report = "", NewLines()
    async for race in live.updates():
        if race.state != state:
            state = race.state
            say(f"The race is {words.race_state(race)}.")
        rows = [words.standing(row, race, variant) for row in race.standings]
        report.say([*remarks(session, live), *rows], everything=race.over)


def show_list_end(
    found: Sized,
    offset: int,
    limit: int,
    noun: str,
    how_to_host: str,
    note: Callable[[str], None] = say,
) -> None:
    """`found` was asked for with one more than `limit`, to learn whether there are more."""
    if len(found) > limit:
        note(f"There are more: add --offset {offset + limit}")
    if not found:
        note(f"You have no {'more ' * bool(offset)}{noun}s. Host one with: {how_to_host}")


def show_page_end(shown: int, total: int) -> None:
    if shown < total:
        say(f"{total - shown} more: add --offset {shown}")
