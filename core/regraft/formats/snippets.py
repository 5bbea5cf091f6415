"""Code fences that hold no block: new code to merge, unless the prose says that it is not."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from regraft.blocks import Block, Malformed, Snippet
from regraft.formats.labels import stated_by
from regraft.formats.lead_in import Naming, named_in
from regraft.formats.markdown import MARGIN, closing_fence, without_margin
from regraft.formats.paths import is_file_name
from regraft.formats.scanning import Layout, Listing
from regraft.text.spans import Span

_NEVER_CODE = re.compile(r"console|terminal|output|log|shell-?session|pycon|diff|patch|traceback")
_SELDOM_CODE = re.compile(r"(?:ba|z|fi)?sh|shell|powershell|cmd|bat|text|txt|plain\w*|mermaid|http")
_TRANSCRIPT = re.compile(r"\s*(?:\$ |>>> |Traceback \(|PS \S*>|<{7} )")
_LAZY = re.compile(r"(?://|#|/\*|<!--|--) *(?:\.\.\.|\u2026)")
_PATH_COMMENT = re.compile(r"[ \t]*(?://|#|/\*|<!--|--) [^\n]{1,300}\n+")

_THIS = r"(?: (?:this|these|it|that|the following))?(?: (?:code|lines?|block|part|version|one))?"
_SHOWS_OLD = re.compile(
    rf"^(?:before|old|original|current|currently|previous|from){_THIS}(?: \(.*\))?$"
    rf"|\b(?:replace|change|find|swap|instead of|remove|delete)(?: from)?{_THIS}$"
    r"|\b(?:current|original|old|existing) .{0,60}\b(?:is|looks like|reads|has)(?: this)?$"
    r"|\b(?:currently|right now,? \w+) (?:have|has|looks|reads|is)\b"
    r"|\b(?:problem|bug|issue|culprit) is (?:here|in|this)\b"
)
_SHOWS_NEW = re.compile(
    r"(?:and )?(?:(?:replace|change) (?:it|them) )?"
    rf"(?:with|to|into|by|after|becomes|new|use|should be(?:come)?){_THIS}(?: \(.*\))?"
)
_ILLUSTRATES = re.compile(
    r"\b(?:usage|example|for instance|try (?:it|this out)|output|prints|error message"
    r"|you can (?:now |then )?(?:use|call|run|test)|(?:use|call|run|test|verify) (?:it|them)"
    r"|to (?:run|test|verify))\b"
)
_CREATES = re.compile(r"\b(?:create|new file|save (?:it|this|the following) (?:as|to|in))\b")
_CUT_OFF = Malformed(
    "The code fence never closes, so the reply may be cut off. Copy all of it, or ask the model "
    "to send it again.",
    cut_off=True,
    is_plain_fence=True,
)


@dataclass(frozen=True)
class _Fenced:
    code: str
    language: str
    span: Span
    is_closed: bool
    naming: Naming
    lead_in: str
    """The last sentence above it, in lower case and without decoration."""


def read_snippets(text: str, layout: Layout) -> Iterator[Block]:
    fences = list(_fences(text, layout))
    old: _Fenced | None = None
    for fenced, following in zip_longest(fences, fences[1:]):
        is_new = bool(old and _SHOWS_NEW.fullmatch(fenced.lead_in))
        if not is_new and _shows_old_code(fenced, following):
            old = fenced
            continue
        if old and not fenced.naming.paths and not any(map(is_file_name, fenced.naming.mentions)):
            fenced = replace(fenced, naming=old.naming)
        if _may_be_an_edit(fenced) and (fenced.naming.paths or not layout.blocks):
            yield _block(fenced, old.code if old and is_new else "")
        old = None


def _fences(text: str, layout: Layout) -> Iterator[_Fenced]:
    block_ends = [0, *(block.span.end for block in layout.blocks)]
    done = 0
    for listing in layout.listings:
        start = listing.opening.span.start
        if start >= done:
            done = max(done, block_ends[bisect_right(block_ends, start) - 1])
            fenced = _fenced(text, listing, done)
            done = fenced.span.end
            yield fenced


def _fenced(text: str, listing: Listing, prose_start: int) -> _Fenced:
    opening, closing = listing.opening, listing.closing
    start = min(opening.span.end + 1, len(text))
    if closing and opening.mark in text[start : closing.span.start]:
        # The fence that seemed to close it belongs to an example inside, as in a README.
        closing = closing_fence(text, opening, Span(start, len(text)))
    indent = re.compile(MARGIN).match(text, opening.span.start)
    code = without_margin(
        text[start : closing.span.start if closing else None], indent[0] if indent else ""
    )
    naming = named_in(text[prose_start:start])
    if comment := _PATH_COMMENT.match(code):
        paths = stated_by(comment[0].strip())
        if paths and is_file_name(paths[0]):
            code, naming = code[comment.end() :], Naming(paths)
    lead_in = _last_sentence(text[max(prose_start, opening.span.start - 500) : opening.span.start])
    if _CREATES.search(lead_in) and len(files := list(filter(is_file_name, naming.mentions))) == 1:
        naming = Naming(tuple(files))
    language = re.split(r"[\s:{]", opening.info.lower(), maxsplit=1)[0]
    span = Span(opening.span.start, closing.span.end if closing else len(text))
    return _Fenced(code, language, span, closing is not None, naming, lead_in)


def _last_sentence(prose: str) -> str:
    line = prose.rstrip().rpartition("\n")[2]
    return re.split(r"[.!?] +", line)[-1].lower().strip(" \t#*_>:.-\u2192")


def _shows_old_code(fenced: _Fenced, following: _Fenced | None) -> bool:
    is_answered = bool(following and _SHOWS_NEW.fullmatch(following.lead_in))
    return is_answered or _SHOWS_OLD.search(fenced.lead_in) is not None


def _may_be_an_edit(fenced: _Fenced) -> bool:
    if not fenced.code.strip() or _NEVER_CODE.fullmatch(fenced.language):
        return False
    if _TRANSCRIPT.match(fenced.code):
        return False
    if _LAZY.search(fenced.code):
        return True
    # A path such as `examples/demo.py` is no hint that the code is an example.
    words = " ".join(word for word in fenced.lead_in.split() if "." not in word and "/" not in word)
    is_named = bool(fenced.naming.paths)
    if _ILLUSTRATES.search(words) and not (
        is_named and fenced.naming.paths[0].lower() in fenced.lead_in
    ):
        return False
    return is_named or not _SELDOM_CODE.fullmatch(fenced.language) or "() {" in fenced.code


def _block(fenced: _Fenced, before: str) -> Block:
    paths, mentions = fenced.naming
    snippet = Snippet(fenced.code, tentative=not paths, language=fenced.language, before=before)
    return Block(snippet if fenced.is_closed else _CUT_OFF, fenced.span, paths, mentions)
