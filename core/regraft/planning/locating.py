"""The first pass over a reply: each block with its file, which is read on the way."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from regraft.blocks import Block, Leftover, Rename, Snippet
from regraft.languages.table import language_named
from regraft.planning.draft import Draft
from regraft.planning.files import Files
from regraft.planning.notebooks import as_meant
from regraft.planning.paths import Paths, Target
from regraft.planning.plan_id import PlanId
from regraft.planning.repeats import repeats_among
from regraft.planning.request import Request
from regraft.planning.resolution import Refusal
from regraft.planning.searching import FileSearch
from regraft.reasons import Code, Reason
from regraft.results import AsideKind
from regraft.source import Source
from regraft.text.likeness import has_words
from regraft.values import frozen
from regraft.workspace import Workspace

MOST_FILES = 20
"""Of those that one name fits."""


@frozen()
class Located:
    block: Block
    target: Target | Refusal
    destination: Target | Refusal | None = None
    """Where a rename leads."""
    is_named: bool = True
    """False where the file is only the active one, or that of the block above."""


def locate(
    blocks: list[Block], request: Request, workspace: Workspace, files: Files, search: FileSearch
) -> tuple[list[Located], list[Leftover]]:
    """The blocks that are edits, and those that their files show to be none."""
    paths = Paths(workspace, request)
    located, leftovers = [], []
    for block in blocks:
        each = _with_own_debris(_located(block, paths, files), files)
        block, action = each.block, each.block.action
        sources = [as_meant(action, source) for source in _sources(each.target, files)]
        if block.needs and not any(
            has_words(x.text, text) for x in sources for text in block.needs
        ):
            paths.forget_last()
        elif isinstance(action, Snippet) and not _is_an_edit(action, sources):
            paths.forget_last()
            if _is_for_another_language(action, each, sources, search):
                located.append(replace(each, target=Refusal(Reason(Code.NO_PATH))))
                continue
            is_quoted = any(_holds(x, action.text) for x in sources)
            kind = AsideKind.QUOTATION if is_quoted else AsideKind.EXAMPLE
            leftovers.append(Leftover(kind, block.span, block))
        else:
            located.append(each)
    repeats = dict(_repeats(located))
    repeated = ((kind, located[number].block) for number, kind in repeats.items())
    leftovers += (Leftover(kind, block.span, block) for kind, block in repeated)
    return [x for number, x in enumerate(located) if number not in repeats], leftovers


def locate_included(
    block: Block, earlier: list[Located], paths: Paths, files: Files, plan_id: PlanId
) -> Located:
    """An aside that names no file means that of the block above it, as a block would."""
    for above in (x.block for x in earlier if x.block.span < block.span):
        paths.target(above)
    located = _located(block, paths, files)
    for path in located.target.paths[:MOST_FILES] if isinstance(located.target, Target) else ():
        plan_id.add(str(path), [files.fingerprint(path)])
    return located


def _located(block: Block, paths: Paths, files: Files) -> Located:
    target, action = paths.target(block), block.action
    destination = paths.destination(action.new_path) if isinstance(action, Rename) else None
    _sources(target, files)
    _sources(destination, files)
    return Located(block, target, destination, paths.is_last_named)


def _with_own_debris(located: Located, files: Files) -> Located:
    """What only looks like debris stays: the file has it too."""
    if not (copied := located.block.as_copied):
        return located
    texts = (f"\n{source.text}" for source in _sources(located.target, files))
    if not any(sign in text for text in texts for sign in copied.signs):
        return located
    return replace(located, block=replace(located.block, action=copied.action, notes=copied.notes))


def _sources(target: Target | Refusal | None, files: Files) -> list[Source]:
    """Reads the files. An empty, nameless source stands for one that is unknown."""
    opened = map(files.open, target.paths[:MOST_FILES]) if isinstance(target, Target) else ()
    return [draft.original for draft in opened if isinstance(draft, Draft)] or [Source("", "")]


def _is_an_edit(snippet: Snippet, sources: list[Source]) -> bool:
    from regraft.snippets.intent import is_an_edit  # A reply of plain blocks never loads it.

    return any(is_an_edit(snippet, source) for source in sources)


def _is_for_another_language(
    snippet: Snippet, located: Located, sources: list[Source], search: FileSearch
) -> bool:
    """Whether the file at hand cannot hold the code, and another has a version of it."""
    language = language_named(snippet.language)
    is_foreign = not (located.is_named or any(x.language.may_hold(language) for x in sources))
    return is_foreign and _is_an_edit(snippet, [Source("", "")]) and bool(search.homes(snippet))


def _holds(source: Source, text: str) -> bool:
    return any(source.index.find(text, range(len(source.lines)), whole_lines=False))


def _repeats(located: list[Located]) -> Iterator[tuple[int, AsideKind]]:
    by_file: dict[object, dict[int, Snippet]] = defaultdict(dict)
    for number, each in enumerate(located):
        if isinstance(snippet := each.block.action, Snippet):
            paths = each.target.paths if isinstance(each.target, Target) else ()
            by_file[paths, each.block.way][number] = snippet
    return chain.from_iterable(map(repeats_among, by_file.values()))
