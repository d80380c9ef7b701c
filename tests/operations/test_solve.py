"""`kibitz-server solve`."""

import json
import subprocess

import pytest

from kibitz_games.shared.play import wins
from tests.operations.tools import command
from tests.support.cases import DEAD, WIN, WINS, cases
from tests.support.process import BIN
from tests.support.variants import AMPLE, VARIANTS

LOST = {"verdict": "unwinnable", "moves": None}


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("variant", WINS)
def test_a_winnable_deal_comes_with_a_line_that_wins(variant):
    deal, rules = WINS[variant]["deal"], VARIANTS[variant]
    done = command("solve", "--variant", variant.upper(), "--seconds", AMPLE, input=deal)
    (answer,) = answers(done)
    assert (done.exit_code, answer["verdict"]) == (0, "winnable")
    assert wins(rules, rules.deal(tuple(deal.split())), answer["moves"].split())


def test_too_little_time_gives_unknown(solver_clock):
    deal = cases("lockout-wins")[0]["deal"]
    done = command("solve", "--variant", "lockout", "--seconds", "0.5", input=deal)
    assert answers(done) == [{"verdict": "unknown", "moves": None}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_deals_as_people_and_spreadsheets_write_them(encoding):
    deal = DEAD["deal"]
    typed = deal.replace("T", "10").replace("H", "♥").lower()
    lines = [deal, "", typed, deal.replace(" ", ";") + ";;", f'"{deal.replace(" ", ", ")}"', ",,"]
    done = command("solve", input="\r\n".join(lines).encode(encoding))
    assert (done.exit_code, answers(done)) == (0, [LOST] * 4)


def test_a_bad_line_is_named_and_keeps_its_place():
    doubled = WIN["deal"][:-2] + WIN["deal"][:2]
    done = command("solve", input=b"\n".join([b"d\xe9al", doubled.encode(), DEAD["deal"].encode()]))
    first, second, third = answers(done)
    assert (done.exit_code, third) == (1, LOST)
    assert first["error"].startswith("Line 1: ")
    assert second["error"].startswith("Line 2: ")
    assert done.stderr.splitlines() == [first["error"], second["error"]]


@pytest.mark.parametrize("words", [("--variant", "snap"), ("--seconds", "0"), ("--seconds", "nan")])
def test_a_bad_option_is_named(words):
    done = command("solve", *words, input="")
    assert done.exit_code == 2
    assert words[0] in done.stderr


def test_each_answer_comes_before_the_next_deal_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([BIN / "kibitz-server", "solve"], text=True, **pipes) as solver:
        for _ in range(2):
            print(DEAD["deal"], file=solver.stdin, flush=True)
            assert json.loads(solver.stdout.readline()) == LOST
    assert solver.returncode == 0
