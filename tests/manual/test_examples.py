"""The manual's examples run, and it names what exists."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import kibitz_client
from kibitz_protocol.requests import REQUESTS
from tests.rules.tables import played
from tests.support.process import ServerProcess, clean_environment

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


PROGRAMS = re.findall(r"```python\n(.*?)```", page("docs/library.md"), re.DOTALL)
PRINTS = ["cards home", "Waste is empty", " moved ", "finished [('Hare'"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("manual"), KIBITZ_BOTS=1, KIBITZ_RESERVE=1) as one:
        yield one


@pytest.mark.parametrize(
    ("program", "printed"), list(zip(PROGRAMS, PRINTS, strict=True)), ids=PRINTS
)
def test_a_library_example_runs(server, program, printed):
    env = clean_environment() | {"KIBITZ_SERVER": server.url}
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert printed in done.stdout


def test_the_first_bot_is_fifteen_lines():
    assert len(PROGRAMS[0].splitlines()) <= 15


def test_the_worked_lockout_opening_is_what_the_rules_give():
    text = page("docs/rules.md")
    rows = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|", text, re.MULTILINE)
    deal = re.search(r'--deal "(.+)"', text)[1]
    states = played({"variant": "lockout", "deal": deal, "moves": [move for _, move in rows]})
    assert [" ".join(state.last.legal) for state in states[:-1]] == [legal for legal, _ in rows]
    assert [state.last.locked for state in states[-3:]] == [[], ["l4"], []]


def test_the_manual_names_every_request_and_public_name():
    assert [name for name in REQUESTS if f"| `{name}`" not in page("docs/protocol.md")] == []
    names = list(kibitz_client.__all__)
    for kind in filter(inspect.isclass, map(vars(kibitz_client).get, kibitz_client.__all__)):
        names += [name for name in dir(kind) if name[0] != "_" and not issubclass(kind, Exception)]
    assert [name for name in names if f"`{name}" not in page("docs/library.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(path)):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", page(linked), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings
            ]
