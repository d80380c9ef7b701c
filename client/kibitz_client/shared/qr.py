"""A link as a QR code in half blocks."""

import io

import segno


def qr_lines(link: str) -> list[str]:
    """The blocks are the light modules, so draw them white on black."""
    drawn = io.StringIO()
    segno.make_qr(link).terminal(drawn, border=2, compact=True)
    return drawn.getvalue().splitlines()
