"""What a race's page says: its help, the summary above its standings, and the advice below."""

from collections.abc import Mapping

from rich.text import Text

from kibitz_protocol import Standing
from kibitz_protocol.notation import count

from ..race import LiveRace
from ..rounds import closed, own_clocks
from ..shared import confirming, words
from ..shared.schedule import when
from .names import distinct_names
from .text import DIM, GOLD, plain

KEYS = {
    "j": "Join, or go back to your game",
    "l": "Give up your seat, before the deal",
    "s": "Start the countdown: as the host, or once the host has gone",
    "c, e": "As the host, cancel before the deal, or end the race now",
    "e": "Once the host has gone, end a race in which only absentees are left",
    "k": "As the host, lock the race or unlock it",
    "x": "As the host, remove the chosen entrant for good",
    "↑ ↓, Enter": "Watch an entrant's game, beside a rival's in a wide window; or its replay",
    "m": "After a live race, ask for a rematch or join it",
    "n": "After a very fast daily win, deal a fresh game to confirm it",
    "t": "A round's tournament, with its table",
    "p": "After any race, practise its deal",
    "s, g": "After any race, watch its solution, or see a chart of the leaders' pace",
    "← →": "A daily race's day before or after",
    "b": "A daily race's board of bots, and back",
}
MISSING_SHOWN = 6
_TWO_BOARDS = "Enter shows the chosen player's game, beside a rival's in a wide window."
_SHARE = "Share the link (y copies it), and press s to start."


def summary(live: LiveRace, url: str, now: int, started_by: str | None) -> list[Text]:
    race, gathering = live.state, live.gathering
    state = words.race_state(race).capitalize()
    if race.locked and race.state == "open":
        state = f"Locked, {count(race.entrants, 'entrant')}"
    if closed(race, now) and race.state != "cancelled":
        span = "day" if race.date else "window"
        state = f"The {span} has closed, with {count(race.entrants, 'entrant')}"
    elif race.date and race.closes_at:
        left = words.clock(race.closes_at - now)
        state += f". The next deal comes in {left}, on {when(race.closes_at)}"
    elif not race.over and (own_clocks(race) or (race.starts_at and race.state == "open")):
        state += f". It {words.round_status(race)}"
    elif race.starts_at and race.state == "running":
        state += f", {words.clock(race.starts_at + race.time_limit_ms - now)} left"
    terms = ", ".join([words.race_terms(race), *words.special_terms(race)])
    lines = [
        *[plain(f"{race.title} · {words.race_name(race)}", GOLD)] * bool(race.title),
        plain(f"{state}. {words.why_ended(race) or ''}", "bold"),
        plain(f"{terms.capitalize()}.", DIM),
        plain(url, DIM),
        *[plain(started_by or "")] * bool(started_by),
    ]
    if gathering and gathering.missing:
        names = distinct_names([(one, None) for one in gathering.missing[:MISSING_SHOWN]], 20)
        more = " and others" * (len(gathering.missing) > MISSING_SHOWN)
        lines.append(plain(f"{words.missing_label(race)}: {', '.join(names)}{more}."))
    return lines


def invitation(live: LiveRace, you: Standing) -> str:
    """The result of a player whose daily win can still be confirmed."""
    return f"{_own_result(live, you)} {confirming.invitation(live)} Press n to deal one."


def _own_result(live: LiveRace, you: Standing) -> str:
    result = words.result(you.outcome, you.elapsed_ms) + words.caveats(you, live.state)
    return f"You are {words.race_rank(live.state, you)}: {result}."


def advice(
    live: LiveRace,
    can: Mapping[str, bool],
    hosting: bool,
    rematch: str,
    now: int,
    par_ms: int | None,
) -> str:
    """`can` has the page's available actions, and `rematch` any news of a rematch."""
    race = live.state
    if live.barred and not hosting:
        on_show = race.state == "running" and race.boards == "open" and race.entrants > 1
        return words.sentences(live.barred, _TWO_BOARDS * on_show)
    if race.state == "countdown":
        late = " Press j to take a seat." * can["join"]
        return "Get ready." if live.you else f"The cards are about to be dealt.{late}"
    if can["start"]:
        gone = live.gathering and live.gathering.host_gone and not hosting
        share = f"{words.HOST_GONE} Press s." if gone else _SHARE
        share = "Press s to start the round." if race.tournament else share
        return share + " j joins." * can["join"]
    if can["join"] and own_clocks(race):
        attempts = "One attempt a day" if race.date else "One attempt"
        return f"{attempts}. Press j to be dealt in: your clock starts at once."
    if can["join"]:
        late = "Press j to be dealt in late: the race's clock is already running."
        return late if race.state == "running" else "Press j to take a seat."
    if can["leave"]:
        return "You have a seat." + f" {words.waiting_for_host(race)}" * (not race.starts_at)
    if can["end"] and not hosting:
        return f"{words.ABANDONED} Press e."
    news = "Press → for the next day." if closed(race, now) and race.date else rematch
    if (you := live.you) and live.confirm_ms:
        return invitation(live, you)
    if you and you.outcome:
        return words.sentences(_own_result(live, you), words.yardstick(race, you, par_ms), news)
    dealt = any(row.game for row in race.standings)
    return news or "Enter shows the chosen player's game." * dealt
