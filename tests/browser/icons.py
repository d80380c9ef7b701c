"""`python -m tests.browser.icons` redraws the PNG icons from `icon.svg`, with Chromium."""

import re

from playwright.sync_api import sync_playwright

from kibitz_server.web import files
from tests.support.programs import CHROMIUMS, program

ICONS = {
    "48": (48, None),
    "192": (192, None),
    "512": (512, None),
    "apple": (180, 0.9),
    "maskable": (512, 0.76),
}
"""Each one's size in pixels. One that the phone cuts to shape fills its square, and has a scale.

A mask is sure to leave only a circle 80% as wide as the icon.
"""


def main():
    drawing = (files.folder() / "icon.svg").read_text("utf-8")
    ground = re.search(r'<rect [^>]*fill="([^"]+)"', drawing)[1]
    path = program(*CHROMIUMS, install="sudo apt-get install chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"]).new_page()
        for name, (size, scale) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(
                f"<style>body {{ margin: 0; background: {ground if scale else 'none'} }}"
                f" svg {{ display: block; scale: {scale or 1} }}</style>{drawing}"
            )
            page.screenshot(path=files.folder() / f"icons/{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
