"""Contests: races of every kind, and tournaments.

A change is a pure step on a draft (`drafts`, `steps`), which asks the race's `Kind` for whatever is
particular to it (`kinds`). The `writer` locks and stores it. The `cache` reads it back, on every
server, and tells whoever watches. The other modules make new contests, and act on the clock.
"""
