"""What typing and pasting do to a secret."""


def mangled(secret):
    """In quotes and full-width letters, wrapped over two lines, and with invisible marks."""
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in secret)
    return f"\ufeff“{wide[:6]}\r\n{wide[6:]}\u200b”\u200e\n"
