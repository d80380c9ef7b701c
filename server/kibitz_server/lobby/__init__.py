"""The lobby: which games and races it lists, results, players' channels and house bots."""
