"""Stages each picture on a server of its own, and stores it with a small palette."""

import asyncio
import shutil
from tempfile import TemporaryDirectory

import click
from playwright.async_api import async_playwright, expect

from tests.browser.conftest import PATIENCE_MS
from tests.manual.pages import ROOT
from tests.support.club import FakeClock, LocalClub
from tests.support.programs import CHROMIUMS

from . import browser, terminal
from .camera import Camera

PICTURES = {
    "browser-home": browser.home,
    "browser-phone": browser.phones,
    "browser-race": browser.race,
    "browser-review": browser.review,
    "browser-screen": browser.screen,
    "terminal": terminal.race,
}
# Without the last two, text has coloured fringes and uneven spacing.
CHROMIUM_FLAGS = ["--disable-gpu", "--disable-lcd-text", "--font-render-hinting=none"]


async def take(names):
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not path:
        raise click.ClickException("Install Chromium first: sudo apt-get install chromium")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        for name in names:
            with TemporaryDirectory() as folder:
                database, clock = f"sqlite:///{folder}/kibitz.db", FakeClock("2030-06-01T18:00Z")
                async with LocalClub(database, clock) as club, Camera(chromium, club) as camera:
                    picture = await camera.shrink(await PICTURES[name](club, camera))
            file = ROOT / "docs" / "images" / f"{name}.png"
            file.write_bytes(picture)
            click.echo(f"{file.relative_to(ROOT)}: {len(picture) // 1000} KB")
        await chromium.close()


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(PICTURES)))
def main(names):
    """Retake the manual's pictures: all of them, or the ones named."""
    asyncio.run(take(names or PICTURES))


if __name__ == "__main__":
    main()
