"""Programs that some tests need and Python can't install."""

import glob
import os
import shutil

import pytest

CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"


def program(*names, install):
    """The path of the first of `names` that is installed. Without one: skip, or fail in CI."""
    extra = [*sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True), "/usr/sbin"]
    path = os.pathsep.join([*extra, os.environ.get("PATH", "")])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    message = f"needs {names[0]}; install it with: {install}"
    return pytest.fail(message) if os.environ.get("CI") else pytest.skip(message)
