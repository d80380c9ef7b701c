"""The browser client's layers: imports run only downward, and never in a circle.

Static imports, `import()` and the imports of types in JSDoc all count. This needs no Node.
"""

import posixpath
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import kibitz_client

FOLDER = Path(kibitz_client.__file__).parent / "browser"
LAYERS = [
    {"main.js"},
    {"pages", "offline"},
    {"gallery", "review", "show", "channel"},
    {"table", "screen"},
    {"tournament", "daily", "duel", "notices"},
    {"race"},
    {"contest"},
    {"following"},
    {"moderation"},
    {"deal", "help", "profile", "account"},
    {"board", "settings"},
    {"ui", "seat"},
    {"net"},
    {"game"},
    {"lib"},
]
"""From the top down. Folders that share a layer may not import each other."""
DEPTH = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer}
SOURCES = {
    path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path in FOLDER.rglob("*.js")
}
IMPORT = re.compile(r'\b(?:from|import)\s*(?:\(\s*)?"([^"\s]+\.js)"')
COMPUTED_IMPORT = re.compile(r'\bimport\((?!\s*"\.[^"]+"\s*\))')


def faults(sources):
    imports = {
        name: [posixpath.normpath(f"{name}/../{path}") for path in IMPORT.findall(text)]
        for name, text in sources.items()
    }
    for name, imported in imports.items():
        folder = name.split("/")[0]
        if folder not in DEPTH:
            yield f"{folder} is in no layer"
            continue
        if COMPUTED_IMPORT.search(sources[name]):
            yield f"{name} imports a path that can't be checked"
        for other in imported:
            theirs = other.split("/")[0]
            if theirs != folder and DEPTH.get(theirs, -1) <= DEPTH[folder]:
                yield f"{name} may not import {other}"
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        yield f"a circle: {', '.join(error.args[1])}"


def test_every_import_runs_downward():
    assert list(faults(SOURCES)) == []
    assert {name.split("/")[0] for name in SOURCES} == DEPTH.keys()


@pytest.mark.parametrize(
    ("name", "line", "complaint"),
    [
        ("lib/new.js", 'import { h } from "../ui/icons.js";', "may not import ui/icons.js"),
        ("lib/new.js", 'import "../ui/icons.js";', "may not import ui/icons.js"),
        ("lib/new.js", 'await import(\n  "../ui/icons.js"\n);', "may not import ui/icons.js"),
        ("lib/new.js", '/** @import { A } from "../ui/icons.js" */', "may not import ui/icons.js"),
        ("seat/new.js", 'export { icon } from "../ui/icons.js";', "may not import ui/icons.js"),
        ("lib/new.js", "import(`../${name}.js`);", "can't be checked"),
        ("deal/start.js", 'import("./options.js");', "a circle"),
        ("attic/new.js", "", "attic is in no layer"),
    ],
)
def test_an_import_that_breaks_the_layers_is_caught(name, line, complaint):
    (fault,) = faults(SOURCES | {name: SOURCES.get(name, "") + line})
    assert complaint in fault
