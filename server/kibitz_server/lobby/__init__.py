"""The lobby: which games and races it lists, and the house bots."""
