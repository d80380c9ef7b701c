"""What games are made of. Nothing here names a game, a pile or a move."""
