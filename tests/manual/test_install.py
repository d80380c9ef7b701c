"""Installed from a wheel, outside the checkout."""

import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.club import Visitors
from tests.support.process import ServerProcess

ROOT = Path(__file__).parents[2]


async def test_the_wheel_serves_with_its_own_migrations_and_static_files(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
        packed = set(wheel.namelist())
    for package in ROOT.glob("*/kibitz_*"):
        files = [one for one in package.rglob("*.*") if one.suffix != ".pyc"]
        assert {one.relative_to(package.parent).as_posix() for one in files} <= packed
    (site / "kibitz_client/browser/index.html").write_text("from the wheel")
    with ServerProcess(tmp_path, PYTHONPATH=site) as server:
        async with Visitors(server.url) as visitors:
            assert (await visitors.get("/")).body == b"from the wheel"
            game = await (await visitors.client()).start()
            assert await game.hint() in game.state.legal
