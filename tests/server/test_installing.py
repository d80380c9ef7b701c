"""The manifest, the icons and the service worker, as the server sends them."""

import json
import re
import struct

import pytest

from kibitz_server.web.installing import short_name


async def test_every_icon_is_a_png_of_the_size_that_is_promised(club):
    manifest = await club.json("/app.webmanifest")
    assert (manifest["id"], manifest["short_name"]) == ("/", "Kibitz")
    sizes = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
    assert set(sizes.values()) == {"192x192", "512x512"}
    sizes |= {"/favicon.ico": "48x48", "/apple-touch-icon.png": "180x180"}
    for path, size in sizes.items():
        icon = await club.get(path)
        assert icon.headers["Content-Type"] == "image/png"
        assert "{}x{}".format(*struct.unpack(">II", icon.body[16:24])) == size


async def test_the_worker_is_asked_for_each_time_and_takes_only_pages(club):
    worker = await club.get("/worker.js?lang=unknown")
    assert worker.headers["Cache-Control"] == "no-cache"
    assert "connect-src 'self'" in worker.headers["Content-Security-Policy"]
    offline = json.loads(re.match(rb"const OFFLINE = (.*);\n", worker.body)[1])
    paths = ["/", "/race/r/screen", "/api/races/r/standings.csv", "/healthz", "/static/icon.svg"]
    assert [path for path in paths if re.search(offline["addresses"], path)] == paths[:2]


@pytest.mark.parametrize(
    ("name", "short"),
    [("Elm Street Card Club", "Elm Street"), ("The Wednesdayers", "The Wednesdayers")],
)
def test_a_long_name_is_cut_between_words_if_that_leaves_enough(name, short):
    assert short_name(name) == short
