"""The browser has words for each reason that the server can send, made from the params it sends."""

import ast
import json
import re
import subprocess
from pathlib import Path

from kibitz_games.catalogue import EXPERTS
from kibitz_server.contests import steps
from kibitz_server.web import files, limits
from kibitz_server.web.handlers.contests import _HOSTS_STEPS
from kibitz_server.web.languages.language import SHARED_FOLDER, SHARED_REFUSALS, game_folder
from tests.languages import templates
from tests.protocol.test_reasons import ROOT, refusals
from tests.support.programs import program

WORD_THEM = Path(__file__).parents[1] / "browser/modules/word-refusals.js"
TOO_LATE = {
    "end": "open countdown finished cancelled",
    "join": "countdown running finished cancelled",
    "leave": "running finished cancelled",
    "start": "running finished cancelled",
    "cancel": "running finished",
    "lock": "finished cancelled",
    "unlock": "finished cancelled",
    "change": "finished cancelled",
}
"""The states of a race that refuse each action."""
VALUES = {
    "contest": ["race", "tournament"],
    "noun": ["name", "title", "label"],
    "outcome": ["won", "lost", "resigned"],
    "name": ["starts_at", "closes_at"],
    "date": ["2030-06-01"],
    "doubled": ["TH"],
    "missing": ["AS KD"],
}
"""Any other param is given a number."""


def actions_of(function):
    """The words that the server's source passes to a function, after its first argument."""
    calls = (
        node
        for path in (ROOT / "server/kibitz_server").rglob("*.py")
        if f"{function}(" in (source := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(function)
    )
    parts = (part for call in calls for part in ast.walk(call.args[-1]))
    return {part.value for part in parts if isinstance(part, ast.Constant)}


def computed():
    """For each reason that the source works out, what it may be. Some only pass another's on."""
    return {
        ("limits.py", "f'{rate}_rate'"): [f"{rate}_rate" for rate in limits._REFUSALS],
        ("notation.py", "reason"): ["text_empty", "text_too_long"],
        ("steps.py", "f'race_{race.state}'"): [],
        ("deals.py", "fault.reason"): [],
        ("errors.py", "fault.reason"): [],
        ("refusals.py", "self.reason"): [],
    }


def everything_sent():
    """Each reason with its params, once for each value that needs a sentence of its own."""
    for file, _, call in refusals():
        match call.args[1]:
            case ast.Constant(reason):
                reasons = [reason]
            case ast.IfExp(body=ast.Constant(one), orelse=ast.Constant(other)):
                reasons = [one, other]
            case worked_out:
                reasons = computed()[file, ast.unparse(worked_out)]
        names = {one.arg for one in call.keywords} - {None, "field", "seq", "retry_ms"}
        params = {name: VALUES.get(name, [2])[0] for name in names}
        choices = [{name: value} for name in names for value in VALUES.get(name, [2])]
        if reasons == ["not_host"]:
            choices = [
                {"contest": kind.model_fields["type"].default.partition(".")[0], "action": action}
                for kind, (action, _) in _HOSTS_STEPS.items()
            ]
            choices += [{"contest": "tournament", "action": one} for one in actions_of(".hosted")]
        if reasons == ["illegal_move_in_line"]:
            params["cause_reason"] = "move_after_end"
        yield from ((reason, params | choice) for reason in reasons for choice in choices or [{}])
    assert actions_of("wrong_state") == TOO_LATE.keys()
    assert {*" ".join(TOO_LATE.values()).split()} == steps._TOO_LATE.keys()
    for action, states in TOO_LATE.items():
        yield from ((f"race_{state}", {"action": action}) for state in states.split())


def test_each_reason_is_worded_from_the_params_that_it_has():
    sent = [*everything_sent(), ("new", {}), ("race_full", {})]
    node = program("node", install="sudo apt-get install nodejs")
    run = subprocess.run([node, WORD_THEM], input=json.dumps(sent), capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    faulty = [
        (reason, said)
        for (reason, _), said in zip(sent, json.loads(run.stdout), strict=True)
        if not re.fullmatch(r"[^{}`_]+\.", said) or re.search("undefined|NaN", said)
    ]
    assert faulty == [("new", "no wording"), ("race_full", "no param most")]


def test_a_games_refusals_are_plain_templates_in_its_own_catalogue():
    folders = {game_folder(name): expert.rules.refusals for name, expert in EXPERTS.items()}
    seen = set()
    for folder, texts in (folders | {SHARED_FOLDER: SHARED_REFUSALS}).items():
        template = templates.blank()
        templates.add_refusals(template, texts, folder)
        assert texts and all(text.text in template for text in texts)
        for text in texts:
            assert not re.search("[{}]", re.sub(r"\{\w+\}", "", text.text + (text.plural or "")))
            assert bool(text.plural) == bool(text.counted)
            # The browser could not tell two apart that had the same reason and `when`.
            key = text.reason, *text.when.items()
            assert key not in seen
            seen.add(key)
    general = "".join(path.read_text("utf-8") for path in files.folder().glob("net/reasons/*.js"))
    assert [reason for reason, *_ in seen if re.search(rf"\b{reason}\b", general)] == []
