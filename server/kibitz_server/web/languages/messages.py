"""Where the messages are: in a script, in the page, in a variant and in a game's refusals.

Each function passes every message that it finds to some `Words`, and puts the answer in its place.
The same functions fill the catalogues' templates, so what is extracted is what gets translated.
"""

import re
from ast import literal_eval
from dataclasses import fields, is_dataclass, replace
from html import escape
from typing import Any, Protocol, cast

import orjson

from kibitz_games.shared.refusals import RefusalText
from kibitz_protocol.variants import Variant, Wording

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
CALL = re.compile(
    rf"""(?<![\w$])(?<![^.]\.)(?:
        t(?:Nodes)?\(\s*(?P<message>{_STRING})(?=\s*[,)])
      | tContext\(\s*(?P<context>{_STRING}),\s*(?P<meant>{_STRING})(?=\s*[,)])
      | tPlural(?:Nodes)?\(\s*
        (?P<forms>\{{\s*one:\s*(?P<one>{_STRING}),\s*other:\s*(?P<other>{_STRING}),?\s*\}})
    )""",
    re.VERBOSE,
)
"""A call to one of the functions of the browser's `lib/language.js`, as far as its message."""
_MARKED = re.compile(r"\[\[(.+?)\]\]")
_NUMBERED = re.compile(r"(.+) (\d+)")
_VARIANT_TEXTS = {"name", "level", "rules", "label", "text", "caption", "brief", "chart"}


class Words(Protocol):
    def text(self, message: str, context: str | None = None) -> str: ...

    def forms(self, one: str, other: str) -> dict[str, str]:
        """A message's forms, by the plural categories that `Intl.PluralRules` names."""


def in_script(script: str, words: Words) -> str:
    def reword(call: re.Match[str]) -> str:
        said: str | dict[str, str]
        if call["forms"]:
            part, said = "forms", words.forms(*map(literal_eval, call.group("one", "other")))
        elif call["context"]:
            part, said = "meant", words.text(*map(literal_eval, call.group("meant", "context")))
        else:
            part, said = "message", words.text(literal_eval(call["message"]))
        return script[call.start() : call.start(part)] + orjson.dumps(said).decode()

    return CALL.sub(reword, script)


def in_page(page: str, words: Words) -> str:
    """The page marks each of its messages with double square brackets."""
    return _MARKED.sub(lambda marked: escape(words.text(marked[1])), page)


def in_variant(variant: Variant, words: Words) -> Variant:
    return cast(Variant, _in_part("", variant, words))


def in_refusal(refusal: RefusalText, words: Words) -> Wording:
    text, plural = refusal.text, refusal.plural
    forms = words.forms(text, plural) if plural else {"other": words.text(text)}
    return Wording(reason=refusal.reason, when=refusal.when, counted=refusal.counted, forms=forms)


def in_label(label: str, words: Words) -> str:
    """The piles of a row share one message, such as `Column {number}`."""
    if numbered := _NUMBERED.fullmatch(label):
        return words.text(f"{numbered[1]} {{number}}").replace("{number}", numbered[2])
    return words.text(label)


def _in_part(name: str, part: Any, words: Words) -> Any:
    if is_dataclass(part) and not isinstance(part, type):
        names = (field.name for field in fields(part))
        return replace(part, **{one: _in_part(one, getattr(part, one), words) for one in names})
    match part:
        case {"one": one, "other": other} if name == "counted":
            return words.forms(one, other)
        case dict():
            return {key: _in_part("", value, words) for key, value in part.items()}
        case list():
            return [_in_part("", value, words) for value in part]
        case str() if name == "label":
            return in_label(part, words)
        case str() if name in _VARIANT_TEXTS:
            return "\n\n".join(words.text(paragraph) for paragraph in part.split("\n\n"))
    return part
