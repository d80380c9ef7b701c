"""Times as a host types them. It is noon on Wednesday 16 October, before the clocks go back."""

import time

import pytest

from kibitz_client.shared.schedule import RoundTimes, plan_rounds, when
from kibitz_protocol.zones import read_zone
from tests.support.club import instant

LONDON = read_zone("london")
NOW = instant("2030-10-16T12:00+01:00")


def told(at, until=None, now=NOW, zone=LONDON, **series):
    slots = plan_rounds(at, until, now, zone=zone, **series)
    return [" to ".join(when(one, zone) for one in slot[:2] if one) for slot in slots]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("19:30", "Wed 16 Oct 19:30 BST"),
        ("9:00", "Thu 17 Oct 09:00 BST"),
        ("12am", "Thu 17 Oct 00:00 BST"),
        (" Tomorrow  at 7:15 PM", "Thu 17 Oct 19:15 BST"),
        ("wed 11am", "Wed 23 Oct 11:00 BST"),
        ("Friday, 7pm", "Fri 18 Oct 19:00 BST"),
        ("sat 24:00", "Sun 20 Oct 00:00 BST"),
        ("2 jan 19:00", "Thu 2 Jan 19:00 GMT"),
        ("november 3 7pm", "Sun 3 Nov 19:00 GMT"),
        ("2030-11-03T19:00", "Sun 3 Nov 19:00 GMT"),
        ("2030-10-27T01:30+01:00", "Sun 27 Oct 01:30 BST"),
        ("2030-10-27T01:30Z", "Sun 27 Oct 01:30 GMT"),
        ("+10m", "Wed 16 Oct 12:10 BST"),
        ("in 12 hours", "Thu 17 Oct 00:00 BST"),
        ("2 weeks", "Wed 30 Oct 12:00 GMT"),
        ("+19h", "Thu 17 Oct 07:00 BST"),
        ("in 2 hrs", "Wed 16 Oct 14:00 BST"),
        ("19 hours", "Thu 17 Oct 07:00 BST"),
        ("48h", "Fri 18 Oct 12:00 BST"),
        ("fri 19h", "Fri 18 Oct 19:00 BST"),
        ("tomorrow 19h30", "Thu 17 Oct 19:30 BST"),
        ("7.30pm", "Wed 16 Oct 19:30 BST"),
        ("19.30", "Wed 16 Oct 19:30 BST"),
        ("fri 19.10", "Fri 18 Oct 19:10 BST"),
        ("7:30\u202fp.m.", "Wed 16 Oct 19:30 BST"),
        ("\u200e１９：３０", "Wed 16 Oct 19:30 BST"),
        ("noon", "Thu 17 Oct 12:00 BST"),
        ("12 noon on Sat.", "Sat 19 Oct 12:00 BST"),
        ("midnight", "Thu 17 Oct 00:00 BST"),
        ("7pm friday", "Fri 18 Oct 19:00 BST"),
        ("7pm 23 oct", "Wed 23 Oct 19:00 BST"),
        ("19:00 2030-11-03", "Sun 3 Nov 19:00 GMT"),
        ("Sunday, November 3rd, 2030 at 7 PM", "Sun 3 Nov 19:00 GMT"),
        ("Wed 1 Jan 19:00", "Wed 1 Jan 19:00 GMT"),
        ("2030-11-03T19:00:00.000Z", "Sun 3 Nov 19:00 GMT"),
        ("2030-11-03 19:00-05:00", "Mon 4 Nov 00:00 GMT"),
        ("fri 7pm UTC", "Fri 18 Oct 20:00 BST"),
        ("7pm GMT+2 friday", "Fri 18 Oct 18:00 BST"),
        ("tomorrow 9am UTC\u22125", "Thu 17 Oct 15:00 BST"),
        # These are as the browser prints them.
        ("Fri 18 Oct, 19:00", "Fri 18 Oct 19:00 BST"),
        ("18 Oct at 19:00", "Fri 18 Oct 19:00 BST"),
        ("Friday 18 October 19:00", "Fri 18 Oct 19:00 BST"),
        ("18 Oct 2030 19:00", "Fri 18 Oct 19:00 BST"),
    ],
)
def test_a_time_is_read_as_it_is_meant(typed, meant):
    assert told(typed) == [meant]


@pytest.mark.parametrize(
    "name",
    ["london", "new york", "santiago", "kolkata", "kathmandu", "lord howe", "UTC", "-3:30", "+14"],
)
def test_every_time_that_is_printed_is_read_back(name):
    """The steps cross a new year and the clock changes, with both turns of a repeated hour."""
    zone, repeated = read_zone(name), instant("2030-10-27T00:30Z")
    steps = range(NOW + 60_000, NOW + 90 * 86_400_000, 427 * 60_000)
    for moment in (*steps, repeated, repeated + 3_600_000):
        printed = when(moment, zone)
        assert plan_rounds(printed, None, NOW, zone=zone) == [RoundTimes(moment, None)]
        assert plan_rounds(None, printed, NOW, zone=zone) == [RoundTimes(None, moment)]


def test_a_printed_day_alone_is_read_back():
    assert told("Friday, 18 October", "Sun 20 Oct") == [
        "Fri 18 Oct 00:00 BST to Mon 21 Oct 00:00 BST"
    ]


def test_a_round_waits_for_the_host_or_starts_at_once():
    assert plan_rounds(None, None, NOW + 1) == [RoundTimes(None, None)]
    assert plan_rounds("now", None, NOW + 1) == [RoundTimes(None, None, at_once=True)]
    assert plan_rounds(None, "+1h", NOW + 1) == [RoundTimes(None, NOW + 3_600_001)]


def test_a_series_keeps_its_hours_across_a_clock_change():
    assert told("mon 9am", "sun 21:00", every="week", count=2) == [
        "Mon 21 Oct 09:00 BST to Sun 27 Oct 21:00 GMT",
        "Mon 28 Oct 09:00 GMT to Sun 3 Nov 21:00 GMT",
    ]
    days = plan_rounds("26 oct", "24:00", NOW, every="day", count=3, zone=LONDON)
    assert [(day.closes_at - day.starts_at) / 3_600_000 for day in days] == [24, 25, 24]


def test_so_it_does_in_the_computers_own_zone(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        slots = told("2 nov 7pm", zone=None, every="day", count=2)
        for printed in ("Sun 3 Nov 01:30 EDT", "Sun 3 Nov 01:30 EST"):
            assert told(printed, zone=None) == [printed]
        with pytest.raises(ValueError, match="comes twice"):
            told("3 nov 1:30", zone=None)
    time.tzset()
    assert slots == ["Sat 2 Nov 19:00 EDT", "Sun 3 Nov 19:00 EST"]


def test_a_day_begins_even_where_its_midnight_is_skipped():
    santiago, now = read_zone("America/Santiago"), instant("2030-09-01T12:00Z")
    assert told("7 sep", "24:00", now, santiago, every="day", count=2) == [
        "Sat 7 Sep 00:00 -04 to Sun 8 Sep 01:00 -03",
        "Sun 8 Sep 01:00 -03 to Mon 9 Sep 00:00 -03",
    ]


@pytest.mark.parametrize(
    ("at", "until", "series", "fault"),
    [
        ("27 oct 1:30", None, {}, r"comes twice.*2030-10-27T01:30\+01:00 or .*\+00:00"),
        ("sun 1:30", None, {"every": "week", "count": 2}, "01:30 on Sun 27 Oct comes twice"),
        ("30 mar 1:30", None, {}, "there is no 01:30 on Sun 30 Mar"),
        ("mon", "sun", {"every": "week", "count": 13}, "90 days ahead. Only 12 of the 13"),
        ("today 9:00", None, {}, "has passed"),
        ("Tue 15 Oct 19:00 BST", None, {}, "Tue 15 Oct 19:00 BST has passed"),
        ("19h", None, {}, r"time of day or a length of time. Write 19:00 .* or \+19h "),
        ("now", "2 hrs", {}, r"Write 02:00 .* or \+2h "),
        ("1h30", None, {}, r"Write 01:30 .* or \+90m "),
        ("1900 hours", None, {}, "Write 19:00 "),
        ("19.10", None, {}, "time of day or a date. Write 19:10 .* or 19 oct "),
        ("9:00-11:00", None, {}, "could be two times or have an offset"),
        ("fri 7pm – 9", None, {}, "could be two times or have an offset"),
        ("fri midnight", None, {}, "either end of that day. Write 00:00 or 24:00"),
        ("Thu 18 Oct 19:00", None, {}, "two days, since 18 Oct 2030 is a Friday"),
        ("fri 7pm PST", None, {}, "is in PST, which isn't the time zone in use"),
        ("fri 7pm GMT", None, {}, "clocks show BST. Leave out GMT, or write UTC"),
        ("3 nov 7pm BST", None, {}, r"clocks show GMT. Leave out BST, or write UTC\+01:00"),
        ("fri", "today", {}, "before it has opened"),
        ("fri", None, {}, "needs a time of day"),
        (None, None, {"every": "day", "count": 2}, "needs a time"),
        *[
            (typed, None, {}, "isn't a time such as")
            for typed in ("7", "06/07 19:00", "25:00", "13pm", "30 feb 9:00", "999999 weeks", " ")
        ],
        *[
            (typed, None, {}, "isn't a time such as")
            for typed in ("next fri 7pm", "7pm 8pm", "fri 7pm sat", "7.5pm", "7-9pm")
        ],
    ],
)
def test_an_unfit_time_is_explained(at, until, series, fault):
    with pytest.raises(ValueError, match=fault):
        told(at, until, **series)
