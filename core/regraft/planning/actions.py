"""What each kind of block comes to in a file's draft."""

from regraft.blocks import Action, Malformed, Replace, Write
from regraft.planning.draft import Draft
from regraft.planning.files import Files
from regraft.planning.resolution import Refusal, Resolution
from regraft.planning.sequence import resolve_quote
from regraft.planning.writing import resolve_write
from regraft.results import Status


def resolve(action: Action, draft: Draft, files: Files, *, strict: bool) -> Resolution:
    match action:
        case Malformed(message):
            return Refusal(Status.MALFORMED, message)
        case Write(text):
            return resolve_write(text, draft.current)
        case _ if not draft.present:
            return _no_such_file(draft, files)
        case Replace():
            return resolve_quote(action, draft, strict=strict)
    raise NotImplementedError


def _no_such_file(draft: Draft, files: Files) -> Refusal:
    name = files.name(draft.path)
    if draft.origin:
        message = f"Block {draft.blocks[-1]} deletes {name}. Skip one of the two."
        return Refusal(Status.OVERLAP, message)
    others = ", ".join(files.namesakes(draft.path)[:3])
    hint = f" The workspace has {others}." if others else ""
    return Refusal(Status.MISSING, f"There is no file {name}.{hint} Correct the path in the reply.")
