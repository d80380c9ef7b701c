"""Governing a site: reports, moderation, and a player's export and deletion."""
