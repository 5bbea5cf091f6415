"""The first pass over a reply: each block with its file, which is read on the way."""

from dataclasses import dataclass

from regraft.blocks import Block, Rename, Snippet
from regraft.planning.draft import Draft
from regraft.planning.files import Files
from regraft.planning.paths import Paths, Target
from regraft.planning.request import Request
from regraft.planning.resolution import Refusal
from regraft.snippets.intent import is_an_edit
from regraft.source import Source
from regraft.workspace import Workspace

MOST_FILES = 20
"""Of those that one name fits."""


@dataclass(frozen=True)
class Located:
    block: Block
    target: Target | Refusal
    destination: Target | Refusal | None = None
    """Where a rename leads."""


def locate(
    blocks: list[Block], request: Request, workspace: Workspace, files: Files
) -> list[Located]:
    paths = Paths(workspace, request)
    located = []
    for block in blocks:
        target, action = paths.target(block), block.action
        destination = paths.destination(action.new_path) if isinstance(action, Rename) else None
        for named in (target, destination):
            for path in named.paths[:MOST_FILES] if isinstance(named, Target) else ():
                files.open(path)
        if isinstance(action, Snippet) and not _is_meant_as_edit(action, target, files):
            paths.forget_last()
        else:
            located.append(Located(block, target, destination))
    return located


def _is_meant_as_edit(snippet: Snippet, target: Target | Refusal, files: Files) -> bool:
    opened = map(files.open, target.paths[:MOST_FILES]) if isinstance(target, Target) else ()
    sources = [draft.original for draft in opened if isinstance(draft, Draft)]
    return any(is_an_edit(snippet, source) for source in sources or [Source("", "")])
