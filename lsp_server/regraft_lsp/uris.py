"""The paths by which planning knows the client's URIs."""

import re
import sys
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from pygls.uris import to_fs_path

_DRIVE = re.compile(r"file:///([a-z])(?::|%3a)", re.IGNORECASE)
# Planning refuses a path that Windows forbids, as it does angle brackets.
_STAND_IN = "_{}_" if sys.platform == "win32" else "<{}>"


def path_of(uri: str) -> Path:
    """One path for every spelling of a URI. What is no file, like `untitled:`, gets a stand-in."""
    if path := file_path(uri):
        return path
    scheme, _, rest = uri.partition(":")
    return Path("/", _STAND_IN.format(quote(scheme)), quote(rest, safe="")).absolute()


@lru_cache(maxsize=1024)
def file_path(uri: str) -> Path | None:
    """Where the URI is on disk, if it names such a place."""
    try:
        name = to_fs_path(uri)
    except ValueError:
        return None
    if name and (drive := _DRIVE.match(uri)) and Path(name).drive:
        name = drive[1] + name[1:]  # pygls lowers it, but the client knows its own spelling
    return Path(name) if name and "\0" not in name and Path(name).is_absolute() else None
