"""The operator's pages say what the server does. `tests/manual` checks their generated tables."""

import re

from prometheus_client import REGISTRY

import kibitz_server.metrics  # noqa: F401  It registers the metrics.
from kibitz_server.settings import Settings, flag
from tests.manual.pages import text


def test_every_metric_is_named():
    ours = {family.name for family in REGISTRY.collect() if family.name.startswith("kibitz_")}
    named = re.findall(r"`(kibitz_\w+?)(?:_total)?`", text("docs/hosting/monitoring.md"))
    assert set(named) == ours


def test_every_limit_that_is_explained_is_a_setting():
    explained = set(re.findall(r"`(--[\w-]+)", text("docs/hosting/limits.md")))
    assert explained and explained <= set(map(flag, Settings.model_fields))
