"""The lobby: which games and races it lists, the results of races, and the house bots."""
