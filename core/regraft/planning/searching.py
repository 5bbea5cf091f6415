"""The files of the workspace in which a block's code is at home."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from heapq import nlargest
from pathlib import Path

from regraft import limits
from regraft.blocks import Reading, Replace, Snippet
from regraft.cancelling import checkpoint
from regraft.languages.table import UNKNOWN, Language, language_named, language_of
from regraft.matching.regions import find_quote
from regraft.planning.paths import is_in_bounds
from regraft.planning.request import Request
from regraft.text.tokens import WORD
from regraft.workspace import UnreadableError, Workspace

_MOST_SEARCHES = 20
_MOST_JUDGED = 12
"""Of the files that hold any of the terms. Judging one takes a parse."""
_QUOTED_LINES, _QUOTED_WORDS = 4, 2


class FileSearch:
    """For one plan. A cheap pass ranks all files by rare terms, and the best few are judged."""

    def __init__(self, workspace: Workspace, request: Request) -> None:
        self._workspace, self._request = workspace, request
        self._found: dict[object, tuple[Path, ...]] = {}
        self._contents: dict[Language, list[tuple[str, bytes]]] = {}

    def homes(
        self, action: Snippet | Replace, language: Language = UNKNOWN, tried: Path | None = None
    ) -> tuple[Path, ...]:
        """The likeliest first. `tried` is the block's own file, and `language` that of its name."""
        if self._request.strict or self._request.unattended:
            return ()
        key = action, language, tried
        if key not in self._found and len(self._found) < _MOST_SEARCHES:
            self._found[key] = self._search(*key)
        return self._found.get(key, ())

    def _search(
        self, action: Snippet | Replace, language: Language, tried: Path | None
    ) -> tuple[Path, ...]:
        if isinstance(action, Replace):
            terms = _quoted_terms(action.readings[0].search)
        else:
            language = language_named(action.language)
            old = Replace((Reading(action.before, action.text),))
            if action.before and (homes := self._search(old, language, tried)):
                return homes
            terms = _snippet_terms(action)
        others = (
            x for x in self._ranked(terms, language) if x not in (tried, self._request.reply_path)
        )
        return tuple(path for path in others if self._fits(action, path))

    def _ranked(self, terms: Iterable[str], language: Language) -> list[Path]:
        wanted = [term.encode(errors="replace") for term in terms if WORD.search(term)]
        if not wanted:
            return []
        if (contents := self._contents.get(language)) is None:
            contents = self._contents[language] = self._read(language)
        held = [_held(wanted, data) for _, data in contents]
        files_with = Counter(term for found in held for term in found)
        scores = {
            path: sum(1 / files_with[term] for term in found)
            for (path, _), found in zip(contents, held, strict=True)
            if found
        }
        return [Path(path) for path in nlargest(_MOST_JUDGED, scores, key=scores.__getitem__)]

    def _fits(self, action: Snippet | Replace, path: Path) -> bool:
        from regraft.snippets.intent import belongs_in  # A reply that lands never loads it.

        with suppress(UnreadableError):
            if is_in_bounds(path, self._workspace, None) and (source := self._workspace.read(path)):
                if isinstance(action, Snippet):
                    return belongs_in(action, source)
                return bool(find_quote(action, source, strict=False).matches)
        return False

    def _read(self, language: Language) -> list[tuple[str, bytes]]:
        @cache
        def is_wanted(name: str) -> bool:
            # Documents quote code, and saved replies hold it, but it is not meant for them.
            own = language_of(name)
            is_code = own is not UNKNOWN and not own.is_prose
            return own.may_hold(language) and (is_code or own is language is not UNKNOWN)

        contents, room = [], limits.SEARCHED_BYTES
        for path, data in self._workspace.contents(is_wanted):
            checkpoint()
            if (room := room - len(data)) < 0:
                break
            if len(data) <= limits.SEARCHED_FILE_BYTES:  # the disk has left out its own
                contents.append((path, data))
        return contents


def _held(terms: list[bytes], data: bytes) -> list[bytes]:
    checkpoint()
    return [term for term in terms if term in data]


def _snippet_terms(snippet: Snippet) -> list[str]:
    """With what stands before each name, as `def` does: many files may only use the name."""
    from regraft.snippets.intent import search_terms

    terms = search_terms(snippet)
    heads = {
        word[0]: line[: word.end()]
        for line in map(str.strip, reversed(snippet.text.split("\n")))
        for word in WORD.finditer(line)
        if word[0] in terms
    }
    return list(dict.fromkeys([*terms, *heads.values()]))


def _quoted_terms(quote: str) -> list[str]:
    """Its longest lines and, in case that each is misquoted, its longest words."""
    lines, words = (
        sorted(dict.fromkeys(parts), key=len, reverse=True)
        for parts in (map(str.strip, quote.split("\n")), WORD.findall(quote))
    )
    return [*lines[:_QUOTED_LINES], *words[:_QUOTED_WORDS]]
