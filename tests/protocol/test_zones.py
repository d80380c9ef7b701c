"""Time zones as people type them."""

from datetime import datetime, timedelta

import pytest

from kibitz_protocol.zones import read_zone


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        *[
            (typed, 2)
            for typed in ("GMT+2", "UTC+2", "utc + 2", "+2", "+02:00", "+0200", "ＵＴＣ＋２")
        ],
        *[(typed, -5) for typed in ("GMT-5", "UTC-05:00", "UTC\u22125", "GMT \u20135", "-5\u200e")],
        *[(typed, 5.5) for typed in ("UTC+5:30", "GMT+5.30", "+530", "+0530", "Kolkata")],
        *[(typed, 0) for typed in ("UTC", "gmt", "GMT+0", "Etc/GMT-0", "Etc/UTC")],
        ("UTC-3:30", -3.5),
        ("UTC+14", 14),
        (" europe/LONDON ", 1),
        ("New York", -4),
        ("eastern", -4),
    ],
)
def test_a_zone_is_as_far_ahead_in_july_as_people_mean(typed, hours):
    assert read_zone(typed).utcoffset(datetime(2030, 7, 1)) == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Etc/GMT+2", r"opposite of its sign. Write UTC\+2 for ahead of UTC, or UTC-2 for behind"),
        ("etc/gmt-10", "opposite of its sign"),
        ("EST", "no summer time. Write America/New_York to follow the clocks, or else UTC-5"),
        ("west", "could be Australia/West or Brazil/West"),
        ("UTC+15", r"isn't an offset from UTC-12 to UTC\+14"),
        *[(typed, "isn't a time zone") for typed in ("", "2", "UTC+5.5", "+2:60", "IST", "../UTC")],
    ],
)
def test_a_zone_that_is_unknown_or_could_be_two_is_refused(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_zone(typed)
