"""Reports, and what moderators did about them."""

from .sizes import PAGE

REPORTERS = 3


def add(world):
    """All but the latest two pages of cases have been dealt with."""
    people, closed = world.people, world.size.cases - 2 * PAGE
    for number in range(1, world.size.cases + 1):
        player, *reporters = people.some(1 + REPORTERS, *[people.veteran] * (number <= PAGE))
        at = world.began + (world.now - world.began) * number // world.size.cases
        case = {"player": player.id, "at": at, "reason": "name"}
        for reporter in reporters:
            report = {"about": f"{number:064}", "reporter": reporter.id, "words": player.name}
            world.add(
                "reports", case | report | {"closed_by": number if number <= closed else None}
            )
        if number <= closed:
            action = {"id": number, "moderator": people.moderator.id, "kind": "dismiss"}
            world.add("actions", case | action)
    world.add("counters", {"name": "actions", "value": closed})
