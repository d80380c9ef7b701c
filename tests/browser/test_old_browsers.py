"""The client uses nothing that Safari 15.4 lacks, of what Chromium and tsc would let pass.

One piece of unknown syntax stops its whole module from loading. This needs no browser.
"""

import re
from pathlib import Path

import pytest

import kibitz_client

FOLDER = Path(kibitz_client.__file__).parent / "browser"
TOO_NEW = {
    "a lookbehind": ("js", r"\(\?<[=!]"),
    "a static block": ("js", r"\bstatic \{"),
    "a copying method of arrays": ("js", r"\.(toSorted|toReversed|toSpliced|with)\("),
    "a static method of AbortSignal": ("js", r"AbortSignal\.(any|timeout)\("),
    "a static method of URL": ("js", r"URL\.(canParse|parse)\("),
    "a range in a media query": ("css", r"@media[^{]*[<>]"),
    "a container query": ("css", r"@container"),
    "a nested rule": ("css", r"(?m)^\s*&"),
    "a computed colour": ("css", r"(color-mix|light-dark)\("),
    "user-select without its prefix": ("css", r"(?m)^(?!.*-webkit-user-select).*\n\s*user-select"),
}


@pytest.mark.parametrize("feature", TOO_NEW)
def test_no_file_uses(feature):
    suffix, pattern = TOO_NEW[feature]
    sources = {path: path.read_text("utf-8") for path in FOLDER.rglob(f"*.{suffix}")}
    assert sources
    assert [path.name for path, text in sources.items() if re.search(pattern, text)] == []
