"""The operator's pages say what the server does."""

import re
from pathlib import Path

import pytest
from prometheus_client import REGISTRY

from kibitz_protocol.requests import REQUESTS
from kibitz_server.cli import main
from kibitz_server.settings import Settings, flag, variable
from kibitz_server.web.handlers import cost

DOCS = Path(__file__).parents[2] / "docs"
OPERATIONS, LIMITS = ((DOCS / name).read_text("utf-8") for name in ("operations.md", "limits.md"))


def default(setting):
    value = Settings.model_fields[setting].default
    return ("off", "on")[value] if isinstance(value, bool) else "none" if value is None else value


def test_every_setting_stands_with_its_flag_variable_and_default():
    rows = re.findall(r"^\| `(--\S+)` \| `(\S+)` \| `?([^` ]+)`? \|", OPERATIONS, re.MULTILINE)
    assert rows == [(flag(one), variable(one), str(default(one))) for one in Settings.model_fields]


def test_every_limit_stands_with_its_default():
    settings = list(Settings.model_fields)
    limits = settings[settings.index("rate_limits") + 1 :]
    rows = re.findall(r"\| `(--\S+)` \| (\d+) \|", LIMITS)
    assert sorted(rows) == sorted((flag(one), str(default(one))) for one in limits)


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_costs_what_is_stated(name):
    stated = re.search(rf"^\| \| [^|]*`{re.escape(name)}`[^|]* \| (\d+)", LIMITS, re.MULTILINE)
    request = REQUESTS[name].model_construct(deal="supplied")
    assert cost(request) == (int(stated[1]) if stated else 1)


def test_every_command_and_metric_is_named():
    assert [name for name in main.commands if f"`kibitz-server {name}" not in OPERATIONS] == []
    ours = {family.name for family in REGISTRY.collect() if family.name.startswith("kibitz_")}
    named = re.findall(r"`(kibitz_\w+?)(?:_total)?`", OPERATIONS)
    assert set(named) == ours
