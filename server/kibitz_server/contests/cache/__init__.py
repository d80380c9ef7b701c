"""Contests in memory: copies of what is stored, and the connections that watch them."""
