"""What /metrics reports."""

from prometheus_client import Counter, Gauge, Histogram

from kibitz_protocol.errors import KibitzError

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

connections = Gauge("kibitz_connections", "Open WebSockets.")
games = Gauge("kibitz_games_in_memory", "Games held in memory.")
game_memory = Gauge("kibitz_game_memory_bytes", "What those count for against their budget.")
races = Gauge("kibitz_races_in_memory", "Races held in memory.")
contest_memory = Gauge("kibitz_contest_memory_bytes", "What races and tournaments count for.")
tasks = Gauge("kibitz_tasks", "asyncio tasks alive.")
redis = Gauge("kibitz_redis_connected", "1 while this server reaches Redis.")
moves = Counter("kibitz_moves", "Actions stored: moves, undos and ends of games.")
loads = Counter("kibitz_game_loads", "Games read from the database into memory.")
packed = Counter("kibitz_games_packed", "Games whose events this server packed.")
drops = Counter("kibitz_drops", "Connections that the server ended.", ["reason"])
refusals = Counter("kibitz_refusals", "Requests refused.", ["code"])
commit_time = Histogram("kibitz_commit_seconds", "One commit.", buckets=_SECONDS)
broadcast_time = Histogram(
    "kibitz_broadcast_seconds", "Serving a game's whole crowd once.", buckets=_SECONDS
)
loop_lag = Histogram("kibitz_loop_lag_seconds", "How late a timer fires.", buckets=_SECONDS)

DROPS = "full", "too_slow", "silent", "signed_out", "no_request", "stalled", "crowded_out"
# Prometheus misses the first event of a counter that had no sample before it.
for reason in DROPS:
    drops.labels(reason)
for refusal in KibitzError.__subclasses__():
    if refusal.__module__ == KibitzError.__module__:
        refusals.labels(refusal.code)
