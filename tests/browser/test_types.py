"""`protocol.d.ts` says nothing that the protocol's schema doesn't. This needs no Node."""

from functools import cache
from pathlib import Path

import pytest
from pydantic import TypeAdapter

import kibitz_client
from kibitz_protocol import asyncapi, moderation, pages, periods, ratings, tournaments, variants
from tests.browser.declarations import declarations

TEXT = (Path(kibitz_client.__file__).parent / "browser/protocol.d.ts").read_text()
PAGES = {
    "ActionLog": moderation.ActionLog,
    "Cases": moderation.Cases,
    "OpenTournaments": tournaments.OpenTournaments,
    "PlayerFile": moderation.PlayerFile,
    "Site": pages.Site,
    "Challenge": pages.Challenge,
    "FoundPlayers": pages.FoundPlayers,
    "Odds": pages.Odds,
    "Replays": pages.Replays,
    "GameRecord": pages.Record,
    "PeriodPage": periods.PeriodPage,
    "PlayedRace": pages.PlayedRace,
    "PlayedTournament": tournaments.PlayedTournament,
    "Profile": pages.Profile,
    "RacePage": pages.RacePage,
    "RatingHistory": ratings.RatingHistory,
    "RatingPage": ratings.RatingPage,
    "Refusals": variants.Refusals,
    "Review": pages.Review,
    "Runs": pages.Runs,
    "Splits": pages.Splits,
    "Timing": pages.Timing,
    "TournamentPage": tournaments.TournamentPage,
    "Variant": variants.Variant,
}


@cache
def schema():
    """What is sent for each of the outermost declared types, and the schemas that they name."""
    document = asyncapi.document()
    messages = document["channels"]["socket"]["messages"]
    replies, pushes = {}, []
    for name, operation in document["operations"].items():
        if "reply" in operation:
            replies[name] = messages[named(operation["reply"]["messages"][0])]["payload"]
        else:
            pushes.append(messages[name]["payload"])
    sent = {"Replies": {"type": "object", "properties": replies}, "Push": {"anyOf": pushes}}
    schemas = {}
    for name, kind in PAGES.items():
        sent[name] = TypeAdapter(kind).json_schema()
        schemas |= sent[name].get("$defs", {})
    return sent, schemas | document["components"]["schemas"]


def named(reference):
    return reference["$ref"].rpartition("/")[2]


def alternatives(shape, names, reached):
    """The plain shapes that a value may have. The names passed through are added to `reached`."""

    def each(shapes):
        return [one for shape in shapes for one in alternatives(shape, names, reached)]

    def fields(shapes):
        return {name: field for one in each(shapes) for name, field in one["properties"].items()}

    match shape:
        case {"$ref": _}:
            reached.add(named(shape))
            return each([names[named(shape)]])
        case {"anyOf": shapes} | {"oneOf": shapes}:
            return each(shapes)
        case {"allOf": shapes}:
            return [{"type": "object", "properties": fields(shapes)}]
        case {"partial": whole}:
            loose = {name: field | {"optional": True} for name, field in fields([whole]).items()}
            return [{"type": "object", "properties": loose}]
        case {"type": "integer"}:
            return [{"type": "number"}]
    return [shape]


def tag(shape):
    return shape.get("properties", {}).get("type", {}).get("const")


def drift(text):
    """Every way in which the declarations promise what the server doesn't send."""
    declared, (outermost, schemas) = declarations(text), schema()
    reached, compared = set(), set()

    def compare(path, ours, theirs):
        if (pair := repr((ours, theirs))) in compared:  # A layout holds a layout.
            return
        compared.add(pair)
        ours = alternatives(ours, declared, reached)
        theirs = alternatives({"anyOf": theirs}, schemas, set())
        for kind in {one["type"] for one in theirs} - {one["type"] for one in ours}:
            yield f"{path} may be {kind}"
        for one in ours:
            alike = [it for it in theirs if it["type"] == one["type"]]
            alike = [it for it in alike if tag(one) in (None, tag(it))]
            if alike:
                yield from compare_parts(path, one, alike)
            elif one["type"] != "null":
                yield f"{path} is never {tag(one) or one['type']}"

    def compare_parts(path, one, alike):
        if "const" in one and any(it.get("const") != one["const"] for it in alike):
            yield f"{path} isn't always {one['const']}"
        for part in one.keys() & {"items", "additionalProperties"}:
            yield from compare(f"{path}[]", one[part], [it[part] for it in alike])
        for name, field in one.get("properties", {}).items():
            sent = [it["properties"][name] for it in alike if name in it.get("properties", {})]
            if len(sent) < (1 if field["optional"] else len(alike)):
                yield f"{path}.{name} isn't sent"
            else:
                yield from compare(f"{path}.{name}", field, sent)

    found = [
        problem
        for name, sent in outermost.items()
        for problem in compare(name, {"$ref": name}, [sent])
    ]
    return found + [f"{name} is in no message or page" for name in declared.keys() - reached]


def test_every_declared_type_and_field_is_one_that_the_server_sends():
    assert drift(TEXT) == []


@pytest.mark.parametrize(
    ("true", "false", "complaint"),
    [
        ("forced: string[]", "duties: string[]", "duties isn't sent"),
        ("cards: number", "cards: string", "Variant.cards may be number"),
        ("level: string | null", "level: string", "Variant.level may be null"),
        ("Record<string, string[]>", "Record<string, number[]>", "piles[][] may be string"),
        ("move?: string", "move: string", "move isn't sent"),
        ('type: "crowd"', 'type: "mob"', "Push is never mob"),
        ('"race.lock"', '"race.bolt"', "Replies.race.bolt isn't sent"),
        ("type Area =", "type Spare = { id: string }; type Area =", "Spare is in no message"),
    ],
)
def test_a_declaration_that_drifts_is_caught(true, false, complaint):
    assert true in TEXT
    assert complaint in "\n".join(drift(TEXT.replace(true, false)))
