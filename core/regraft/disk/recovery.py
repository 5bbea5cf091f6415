"""Settling the writes of runs that were killed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from regraft.disk.errors import WriteError
from regraft.disk.journal import Journal, Phase
from regraft.disk.locks import is_held
from regraft.disk.records import NewerRecordError, RecordError, load
from regraft.disk.state import State, names_in


def recover(state: State, places: Sequence[Path]) -> Iterator[str]:
    """Settle the writes that concern the places, and say how. The caller holds the lock."""
    state.discard_draft()
    for path in _journal_files(state):
        try:
            journal = Journal(state, load(path), path.stem)
        except NewerRecordError as error:
            raise WriteError(f"A write is unfinished. {error}") from error
        except RecordError as error:
            path.replace(state.rescued / path.name)
            yield f"A write cannot be rolled back: {error} It is now in {state.rescued}."
            continue
        if journal.record.concerns(places):
            yield from _settle(journal)


def is_unfinished(state: State, root: Path) -> bool:
    """Whether a write that concerns the folder is under way or was killed. Writes nothing."""
    with suppress(OSError, RecordError):
        return any(load(path).concerns([root]) for path in _journal_files(state))
    return False


def _settle(journal: Journal) -> Iterator[str]:
    record, checking = journal.record, journal.phase is Phase.CHECKING
    if checking and is_held(journal.check_lock):
        raise WriteError(f"Another run is checking its change to {record.root}. Try again later.")
    kind = "A write" if record.undoes is None else "An undo"
    subject = f"{kind} in {record.root} was interrupted{' during its check' if checking else ''}"
    if checking and (changed := journal.changed_since()):
        # The change is whole and has been built on. Taking back the rest would break it.
        left = [journal.rescue(index) for index in changed]
        yield f"{subject}. It stays, unchecked, as change {journal.complete()}."
    else:
        try:
            left = journal.roll_back()
        except WriteError as error:
            cause = f"{subject}, and cannot be rolled back. {error.cause}"
            raise WriteError(cause, "Put that right, and run Regraft again.") from error
        yield f"{subject}, and is now rolled back."
    yield from left


def _journal_files(state: State) -> list[Path]:
    paths = (state.journals / name for name in names_in(state.journals))
    return [path for path in paths if path.suffix in tuple(Phase)]
