"""The browser client's files: read once, minified and compressed, with what each one imports."""

import gzip
import hashlib
import importlib.util
import posixpath
import re
from functools import cache, cached_property
from pathlib import Path

import rcssmin
import rjsmin
from aiohttp import web

from .languages import ENGLISH, Language, messages

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",  # A browser reads every module as UTF-8.
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
PAGE, MAIN, STYLES = "index.html", "main.js", "css/common.css"
_IMPORT = re.compile(r'^(?:import |(?:import|export) [^;"]* from )"(\.[^"]+)";', re.M)
_LATE_IMPORT = re.compile(r'\bimport\(\s*"(\.[^"]+)"')
_SHEET = re.compile(r' *<link rel="stylesheet" href="/static/([^"]+)">\n')
_NESTED_TEMPLATE = re.compile(r"\$\{[^}`]*`")


class Body:
    """An answer that is compressed once, when it is first asked for."""

    def __init__(self, plain: bytes) -> None:
        self.plain = plain

    @cached_property
    def _packed(self) -> bytes:
        return gzip.compress(self.plain, mtime=0)

    def response(
        self, request: web.Request, headers: dict[str, str], status: int = 200
    ) -> web.Response:
        body, headers = self.plain, {"Vary": "Accept-Encoding"} | headers
        if re.search(
            r"\bgzip\b(?! *; *q=[0.]+ *(,|$))", request.headers.get("Accept-Encoding", "")
        ):
            body, headers["Content-Encoding"] = self._packed, "gzip"
        return web.Response(body=body, headers=headers, status=status)


def folder() -> Path:
    """The browser client's folder, which is found without importing the client's package."""
    spec = importlib.util.find_spec("kibitz_client")
    assert spec and spec.origin
    return Path(spec.origin).with_name("browser")


def minify(script: str) -> str:
    """A script without its comments and spacing, which are a third of its size.

    rjsmin would take the text of a template literal inside another for code, and drop its spaces.
    So a script that has one is sent as it was written.
    """
    return script if _NESTED_TEMPLATE.search(script) else f"{rjsmin.jsmin(script)}\n"


def _named(pattern: re.Pattern[str], module: str, source: str) -> list[str]:
    return [posixpath.normpath(f"{module}/../{path}") for path in pattern.findall(source)]


class Files(dict[str, Body]):
    """The files, by their paths in the folder. `edition` is a hash of them and the catalogues."""

    def __init__(self, root: Path) -> None:
        paths = sorted(path for path in root.rglob("*") if path.suffix in TYPES)
        read = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
        scripts = {name: read[name].decode() for name in read if name.endswith(".js")}
        self._imports = {name: _named(_IMPORT, name, text) for name, text in scripts.items()}
        texts = {name: minify(text) for name, text in scripts.items()}

        # Left to follow the imports, a browser would spend a round trip on each level of them.
        late = {one for name, text in texts.items() for one in _named(_LATE_IMPORT, name, text)}
        for name in late & texts.keys():
            top = "../" * name.count("/") or "./"
            deeper = set(self.needs(name)) - {name, *self._imports[name], *self.needs(MAIN)}
            texts[name] += "".join(f'import "{top}{one}";\n' for one in sorted(deeper))

        sheets = (name for name in read if name.endswith(".css"))
        texts |= {name: rcssmin.cssmin(read[name].decode()) for name in sheets}
        page = read[PAGE].decode()
        self.common = _SHEET.findall(page)
        """The page's own style sheets, which come as one."""
        texts[STYLES] = "".join(texts[name] for name in self.common)
        link = f'<link rel="stylesheet" href="/static/{STYLES}">\n'
        texts[PAGE] = _SHEET.sub("", page).replace("</title>\n", f"</title>\n{link}")

        read |= {name: text.encode() for name, text in texts.items()}
        super().__init__((name, Body(content)) for name, content in read.items())
        catalogues = (path.read_bytes() for path in sorted(root.rglob("*.po")))
        self.edition = hashlib.sha256(b"".join([*read.values(), *catalogues])).hexdigest()[:12]
        self._translated: dict[tuple[str, str], Body] = {}

    def translated(self, name: str, language: Language) -> Body:
        """A script has its messages replaced, so a visitor fetches no word that they won't read."""
        if language.tag == ENGLISH or not name.endswith(".js"):
            return self[name]
        if (name, language.tag) not in self._translated:
            script = messages.in_script(self[name].plain.decode(), language.catalogue)
            self._translated[name, language.tag] = Body(script.encode())
        return self._translated[name, language.tag]

    def needs(self, *modules: str) -> list[str]:
        """These modules, and all that they can't run without."""
        found = list(modules)
        for name in found:
            found += [one for one in dict.fromkeys(self._imports[name]) if one not in found]
        return found


read_once = cache(Files)
"""The servers of one process share the files of a folder."""
