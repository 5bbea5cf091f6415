"""The paths by which planning knows the client's URIs."""

from pathlib import Path
from urllib.parse import quote

from pygls.uris import to_fs_path


def path_of(uri: str) -> Path:
    """One path for every spelling of a URI. What is no file, like `untitled:`, gets a stand-in."""
    scheme, _, rest = uri.partition(":")
    return file_path(uri) or Path("/", f"<{quote(scheme)}>", quote(rest, safe="")).absolute()


def file_path(uri: str) -> Path | None:
    """Where the URI is on disk, if it names such a place."""
    try:
        name = to_fs_path(uri)
    except ValueError:
        return None
    return Path(name) if name and "\0" not in name and Path(name).is_absolute() else None
