"""How a write fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from regraft.workspace import UnreadableError, path_name


class WriteError(Exception):
    """The message names the cause, and says what became of the files."""

    def __init__(self, cause: str, outcome: str = "Nothing was written.", *, written: bool = False):
        super().__init__(f"{cause} {outcome}")
        self.cause = cause
        self.written = written
        """Whether some of the change is still on disk."""


class CheckError(WriteError):
    """The change was written, but its check did not pass."""


class Obstacle(Exception):  # noqa: N818
    """Why a path cannot be written, as in "it is read-only"."""


@contextmanager
def explained(root: Path, path: Path) -> Iterator[None]:
    """Turns whatever keeps the path from being written into a `WriteError`."""
    try:
        yield
    except (OSError, Obstacle, UnreadableError) as error:
        raise WriteError(f"Cannot write {path_name([root], path)}: {cause_of(error)}.") from error


def cause_of(error: Exception) -> str:
    return error.strerror.lower() if isinstance(error, OSError) and error.strerror else str(error)
