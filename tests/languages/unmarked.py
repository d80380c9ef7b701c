"""Finds English in the browser's scripts and style sheets that no catalogue would be asked for.

`python -m tests.languages.unmarked [FOLDER...]` lists it.
"""

import re
import sys

from pygments.lexers import JavascriptLexer
from pygments.token import Comment, String

from kibitz_server.web import files
from kibitz_server.web.languages.messages import CALL
from tests.languages.templates import scripts

MARKER = re.compile(r"(?<![\w$])(?<![^.]\.)(?<!function )t(?:Nodes|Context|Plural|PluralNodes)?\(")
EXCUSE = "// Not for reading."
"""A comment for the line above a string that only looks like words."""
KEYS = "Arrow\\w*|Enter|Escape|Home|End|Tab|Page(?:Up|Down)|Backspace|Delete|Digit|Key\\w?|Numpad"
TECHNICAL = re.compile(
    rf"""(?:{KEYS})$ | (?:Control|Shift)\+ | Bearer\b | Error$ | Kibitz- | Content-
    | \s*[<.\[(] | [^ ]+$(?<=[/=\]]) | .*[\w)\]]:[^ ] | .*\b(?:kibitz|px)\b | M[\d -]""",
    re.VERBOSE | re.DOTALL,
)
"""Names of keys and headers, markup, selectors, styles, commands and drawings."""


def class_names():
    sheets = "".join(path.read_text("utf-8") for path in files.folder().rglob("*.css"))
    return set(re.findall(r"(?<=\.)[a-z][\w-]*", sheets))


def looks_like_words(text, classes):
    if TECHNICAL.match(text):
        return False
    words = [one for one in text.split() if re.fullmatch(r"[A-Za-z']{2,}[.,:?!…]?", one)]
    capitalised = any(re.match("[A-Z][a-z]", one) for one in words)
    return capitalised or (" " in text and bool(words) and not set(words) & classes)


def strings(script):
    """Each string and each run of a template's text, with where it starts."""
    run, start = "", 0
    for at, kind, text in JavascriptLexer().get_tokens_unprocessed(script):
        if kind in String.Backtick and text != "`":
            run, start = run + text, start if run else at
            continue
        if run:
            yield start, run
        run = ""
        if kind in String.Double or kind in String.Single:
            yield at, text[1:-1]
        elif kind not in Comment and re.fullmatch(r"t(Nodes|Context|Plural\w*)?", text):
            yield at, None


def unmarked():
    classes, found = class_names(), []
    for name, script in scripts():
        marked = [range(*call.span()) for call in CALL.finditer(script)]
        lines = ["", "", *script.split("\n")]
        for at, text in strings(script):
            line = script.count("\n", 0, at) + 1
            if any(at in span for span in marked) or EXCUSE in lines[line]:
                continue
            if text is None and MARKER.match(script, at):
                found.append(f"{name}:{line}: a message must be a plain string in its call")
            elif text and looks_like_words(text, classes):
                found.append(f"{name}:{line}: {text[:60]!r}")
    for path in files.folder().rglob("*.css"):
        words = re.findall(r'[ {]content:[^;"]*"[^"\\]*[A-Za-z]{2}[^"]*"', path.read_text("utf-8"))
        found += [f"css/{path.name}: {one}" for one in words]
    return found


if __name__ == "__main__":
    print("\n".join(one for one in unmarked() if one.startswith((*sys.argv[1:],) or "")))
