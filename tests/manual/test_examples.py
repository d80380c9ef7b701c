"""The manual's examples run, and the library has every name that the manual shows.

This is the check on the promise that a program which follows the manual keeps working.
"""

import ast
import asyncio
import builtins
import dataclasses
import inspect
import json
import re
import subprocess
import sys
from typing import Unpack, get_args, get_origin

import pytest

import kibitz_client
import kibitz_games
import kibitz_protocol
from tests.manual.pages import PAGES, examples, spans, text
from tests.rules.tables import played
from tests.support.duels import Duels
from tests.support.forks import ForkedServer
from tests.support.process import BIN, clean_environment, until

EXAMPLES = [(page, example) for page in PAGES for example in examples(page)]
STRATEGIES = [example for _, example in EXAMPLES if "def choose(" in example]
(CHAT_BOT,) = (example for _, example in EXAMPLES if "client.results()" in example)
PROGRAMS = [example for _, example in EXAMPLES if example not in (*STRATEGIES, CHAT_BOT)]
PRINTS = [
    "cards home",
    "Waste is empty",
    " moved ",
    "finished [('Hare'",
    "I went first",
    "not_a_date date {",
    "{'type': 'ok', 'id': 1, 'seq': 2}",
]
"""What each program prints, in the order of the manual."""

LIBRARY_PAGES = [page for page in PAGES if page.startswith("docs/programming/")]
PUBLIC = {
    name: getattr(package, name)
    for package in (kibitz_client, kibitz_games, kibitz_protocol)
    for name in package.__all__
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("manual"), KIBITZ_BOTS=1, KIBITZ_RESERVE=1) as one:
        yield one


@pytest.mark.parametrize(
    ("program", "printed"), list(zip(PROGRAMS, PRINTS, strict=True)), ids=PRINTS
)
def test_a_program_runs(server, program, printed):
    env = clean_environment() | {"KIBITZ_SERVER": server.url}
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert printed in done.stdout


async def test_the_chat_bot_announces_a_result(club):
    assert len(CHAT_BOT.splitlines()) <= 20
    env = clean_environment() | {"KIBITZ_SERVER": club.url}
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", CHAT_BOT, env=env, stdout=subprocess.PIPE
    )
    try:
        await until(lambda: club.inside.results._watchers, 60)
        await Duels(club).beat(await club.player(name="Ada"), await club.player(name="Bo"))
        assert await bot.stdout.readline() == b"klondike duel: 1. Ada, 2. Bo\n"
    finally:
        bot.kill()
        await bot.wait()


@pytest.mark.parametrize("strategy", STRATEGIES, ids=range(len(STRATEGIES)))
def test_a_strategy_plays_a_game(strategy, tmp_path):
    (tmp_path / "mine.py").write_text(strategy, encoding="utf-8")
    command = [BIN / "kibitz", "bot", "mine.py:choose", "--offline", "--json", "--seed", "1"]
    output = subprocess.check_output(command, cwd=tmp_path, env=clean_environment(), text=True)
    game = json.loads(output.splitlines()[0])
    assert "error" not in game and game["moves"] > 10


def test_the_worked_lockout_opening_is_what_the_rules_give():
    rules = text("docs/playing/rules.md")
    rows = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|", rules, re.MULTILINE)
    deal = re.search(r'--deal "(.+)"', rules)[1]
    states = played({"variant": "lockout", "deal": deal, "moves": [move for _, move in rows]})
    assert [" ".join(state.last.legal) for state in states[:-1]] == [legal for legal, _ in rows]
    assert [state.last.locked for state in states[-3:]] == [[], ["l4"], []]


@pytest.fixture
async def objects(club):
    """One of each class, since much of what the manual shows is set only on an instance."""
    client = await club.client()
    game = await client.start("klondike")
    made = [
        client,
        client.moderator,
        game,
        await game.gallery(),
        await client.create_race("freecell", number=1),
        await client.create_tournament("Club night"),
        kibitz_games.Solitaire("klondike"),
        kibitz_client.KibitzError("No."),
    ]
    return {type(one).__name__: one for one in made}


def tabled():
    """Each name in the first column of a table, with the class or function that heads it."""
    for page in LIBRARY_PAGES:
        for owner, rows in re.findall(r"^\| `(\w+)` \|.*\n\|-.*\n((?:\|.*\n)+)", text(page), re.M):
            for row in rows.splitlines():
                yield from ((owner, one) for one in re.findall("`(.+?)`", row.split("|")[1]))


def parameters(function):
    """Their names, with the keys of a `**terms: Unpack[Terms]` in its place."""
    names = []
    for one in inspect.signature(function).parameters.values() if callable(function) else ():
        unpacked = get_origin(one.annotation) is Unpack
        names += get_args(one.annotation)[0].__annotations__ if unpacked else [one.name]
    return names


def has(owner, shown):
    """Whether `owner` has an attribute, or a method such as `watch(game, since=)`."""
    name, call, arguments = shown.removesuffix(")").partition("(")
    if inspect.isfunction(owner):
        return name in parameters(owner)
    if not call:
        return hasattr(owner, name)
    method = type(owner) if name == type(owner).__name__ else getattr(owner, name, None)
    given = [one for one in arguments.split(", ") if one]
    placed = [one for one in given if "=" not in one and one.isidentifier()]
    named = {one.partition("=")[0] for one in given if "=" in one}
    known = parameters(method)
    return callable(method) and known[: len(placed)] == placed and named <= set(known)


async def test_every_name_in_a_table_belongs_to_its_class(objects):
    owners, shown = PUBLIC | objects, list(tabled())
    assert len(shown) > 100
    assert [(owner, name) for owner, name in shown if not has(owners[owner], name)] == []


async def test_every_name_in_the_text_and_the_examples_exists(objects):
    known = {*PUBLIC, *dir(builtins)}
    for one in [*objects.values(), *PUBLIC.values()]:
        known |= set(dir(one))
        if dataclasses.is_dataclass(one):
            known |= {field.name for field in dataclasses.fields(one)}

    calls_and_classes = r"(?:(?:client|game)\.(\w+)|(\w+)(?=\()|([A-Z][a-z]\w+)$)"
    shown = {
        found[found.lastindex]
        for page in LIBRARY_PAGES
        for span in spans(page)
        if (found := re.match(calls_and_classes, span))
    }
    # Running an example shows only that the names on the branches that it takes exist.
    for page, example in EXAMPLES:
        if page in LIBRARY_PAGES:
            nodes = ast.walk(ast.parse(example))
            shown |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert len(shown) > 100
    assert shown - known - {*dir(str), *dir(dict), "run"} == set()


def test_the_manual_shows_every_public_name():
    names = list(kibitz_client.__all__)
    for kind in filter(inspect.isclass, map(PUBLIC.get, kibitz_client.__all__)):
        names += [name for name in dir(kind) if name[0] != "_" and not issubclass(kind, Exception)]
    shown = {span.partition("(")[0] for page in LIBRARY_PAGES for span in spans(page)}
    assert [name for name in names if name not in shown] == []
