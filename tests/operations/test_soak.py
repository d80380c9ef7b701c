"""The soak's verdict tells a slow leak from a plateau."""

from random import Random

from tests.bench.soak import levels


def test_only_a_steady_rise_in_the_second_hour_is_a_fault():
    noise, samples = Random(1).gauss, []
    for minute in range(120):
        samples.append(
            {
                "Server, MiB": 150 + 4 * minute / 60 + noise(0, 0.3),
                "Games in memory": 3 * min(minute, 50) + noise(0, 10),
                "Worker 1, MiB": 50 + 30 * (minute > 80),
                "Worker 2, MiB": 50 + minute / 10,
                f"Worker {3 + minute // 10}, MiB": 40 + minute,
            }
        )
    faults = [line.partition(":")[0] for line in levels.growing(samples, 120)]
    assert faults == ["Server, MiB", "Worker 2, MiB"]
    rows = levels.table(samples, 120).splitlines()
    assert "| Worker 1, MiB | 50.0 | 50.0 | 50.0 | 50.0 | 50.0 | 68.0 | 80.0 | 80.0 | 0.0 |" in rows
    assert rows[-1].startswith("| Each of 12 brief workers, MiB | 47.0 | 62.0 |")
