"""`make docs`: write the manual's reference tables from the code.

A table stands between `<!-- make docs: NAME -->` and `<!-- end -->`, where NAME is in `TABLES`.
"""

import re
from collections import defaultdict

import click

from kibitz_client.cli import kibitz
from kibitz_protocol.requests import REQUESTS
from kibitz_server.cli import main as kibitz_server
from kibitz_server.settings import Settings, flag, variable
from kibitz_server.web.handlers import cost

from .pages import PAGES, ROOT, text

COMMANDS = {"kibitz": kibitz, "kibitz-server": kibitz_server}
MARKED = re.compile(r"(<!-- make docs: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)

_SETTINGS = list(Settings.model_fields)
_FIRST_LIMIT = _SETTINGS.index("rate_limits")
_DEARER = (
    ("hello", "with a `key`", {"key": "given"}),
    ("start", "with `winnable`", {"winnable": True}),
    ("race.create", "on a proven deal", {}),
    ("tournament.round", "on a proven deal", {}),
)
"""The requests whose cost depends on their fields."""


def table(heads, rows):
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return "\n".join(["| " + " | ".join(heads) + " |", "|---" * len(heads) + "|", *lines])


def settings(names):
    rows = []
    for name in names:
        field = Settings.model_fields[name]
        default = ("off", "on")[field.default] if type(field.default) is bool else field.default
        shown = "none" if default is None else str(default)
        rows.append((f"`{flag(name)}`", f"`{variable(name)}`", shown, field.description))
    return table(("Flag", "Variable", "Default", "Meaning"), rows)


def commands(name):
    context = click.Context(COMMANDS[name], info_name=name)
    # The server's settings have tables of their own. `kibitz` has a `--bots` that isn't one.
    listed = set(map(flag, _SETTINGS)) if name == "kibitz-server" else set()
    rows = _command_rows(context, listed, explained=set())
    return table(("Command", "Option", "Meaning"), rows)


def _command_rows(context, listed, explained):
    """A command and those beneath it, without the options that are `listed` elsewhere.

    An option that an earlier row has `explained` in the same words is only named.
    """
    command = context.command
    arguments = [one for one in command.params if isinstance(one, click.Argument)]
    usage = " ".join([context.command_path, *(one.make_metavar(context) for one in arguments)])
    yield f"`{usage}`", "", " ".join(command.help.split("\n\n")[0].split())
    options = [one for one in command.params if isinstance(one, click.Option) and not one.hidden]
    records = [one.get_help_record(context) for one in options if not listed & set(one.opts)]
    for written, meaning in records:
        if (written, meaning) not in explained:
            plainly = re.sub(r" +\[(\d+)<=x<=(\d+)]", r" From \1 to \2.", meaning)
            plainly = re.sub(r" +\[x>=(\d+)]", r" At least \1.", plainly)
            yield "", f"`{re.sub('(INTEGER|FLOAT) RANGE', 'N', written)}`", plainly
    if repeated := [f"`{one[0].split()[0]}`" for one in records if one in explained]:
        yield "", ", ".join(repeated), "As above."
    explained.update(records)
    listed = listed | {name for option in options for name in option.opts}
    for name, child in getattr(command, "commands", {}).items():
        yield from _command_rows(click.Context(child, context, name), listed, explained)


def costs():
    named = defaultdict(list)
    for name, request in REQUESTS.items():
        named[cost(request.model_construct(deal="supplied"))].append(f"`{name}`")
    for name, case, fields in _DEARER:
        named[cost(REQUESTS[name].model_construct(**fields))].append(f"`{name}` {case}")
    return table(("Cost", "Request"), [(str(one), ", ".join(named[one])) for one in sorted(named)])


TABLES = {
    "settings": lambda: settings(_SETTINGS[:_FIRST_LIMIT]),
    "limits": lambda: settings(_SETTINGS[_FIRST_LIMIT:]),
    "kibitz": lambda: commands("kibitz"),
    "kibitz-server": lambda: commands("kibitz-server"),
    "costs": costs,
}


def up_to_date(page):
    """The page's text, with its tables made afresh."""
    return MARKED.sub(lambda one: f"{one[1]}\n{TABLES[one[2]]()}\n\n{one[3]}", text(page))


if __name__ == "__main__":
    for page in PAGES:
        (ROOT / page).write_text(up_to_date(page), encoding="utf-8")
