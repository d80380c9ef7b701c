"""Tournaments: members, and the races that they play for points."""
