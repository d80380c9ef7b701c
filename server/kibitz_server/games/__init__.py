"""Games in play: each has one writer, which decides, stores and announces."""
