"""A long run under a crowd that uses every feature, to see the server level off."""
