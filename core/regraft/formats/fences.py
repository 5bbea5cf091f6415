"""The code in the fences that hold no block, with what the reply says about each piece."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from regraft.formats.allowance import LANDMARKS, PROSE, Allowance
from regraft.formats.captions import Role, caption_above, creates, role_of
from regraft.formats.labels import fullest_first, stated_by
from regraft.formats.layout import Layout, Listing
from regraft.formats.lead_in import Naming, named_in
from regraft.formats.markdown import closing_fence, without_margin
from regraft.formats.paths import HINT, is_file_name
from regraft.formats.patterns import lazy
from regraft.text.spans import Span

_COMMENT = r"(?P<comment>(?://|#|/\*|<!--|--) .{1,300}+)\n++"
_FIRST_COMMENT = lazy(rf"\n*+(?P<above>(?:<\?php *+|#!.*+)\n)?[ \t]*+{_COMMENT}")
_LATER_COMMENT = lazy(rf"^{_COMMENT}", re.MULTILINE)
_VERSION = lazy(r"\W++(?:(?P<old>before)|after)(?: \([^()]*+\))?\W*+", re.IGNORECASE)
_HEADING = lazy(r"^#{1,6} ", re.MULTILINE)


class Piece(NamedTuple):
    """A fence, or the part of one that a comment gives to another file or version."""

    code: str
    language: str
    span: Span
    """The whole fence."""
    is_closed: bool
    naming: Naming
    role: Role
    starts_section: bool
    """A heading or a block stands between it and the piece above."""


def pieces_in(text: str, layout: Layout, allowance: Allowance) -> Iterator[Piece]:
    # Blocks come in the order in which they apply, which is not always the reply's.
    starts = sorted([*(block.span.start for block in layout.blocks), len(text)])
    ends = sorted([0, *(block.span.end for block in layout.blocks)])
    done = 0
    for listing in layout.listings:
        start = listing.opening.span.start
        if start >= done:
            allowance.spend(LANDMARKS, 4)
            block_end = ends[bisect_right(ends, start) - 1]
            room = Span(max(done, block_end), starts[bisect_right(starts, start)])
            whole = _whole(text, listing, room, allowance)
            if block_end > done:
                whole = whole._replace(starts_section=True)
            done = whole.span.end
            yield from _parts(whole, allowance)


def _whole(text: str, listing: Listing, room: Span, allowance: Allowance) -> Piece:
    """`room` reaches from the fence or block above to the next block."""
    opening, closing = listing.opening, listing.closing
    start = min(opening.span.end + 1, room.end)
    if closing and opening.mark in text[start : closing.span.start]:
        # The fence that seemed to close it belongs to an example inside, as in a README.
        closing = closing_fence(text, opening, Span(start, room.end))
    code = text[start : closing.span.start if closing else room.end]
    naming = named_in(text[room.start : start], allowance)
    caption = caption_above(text, Span(room.start, opening.span.start))
    allowance.spend(PROSE, len(caption))
    if creates(caption) and len(files := tuple(filter(is_file_name, naming.mentions))) == 1:
        naming = Naming(files)
    role = role_of(caption)
    if role is Role.ILLUSTRATION and naming.paths and naming.paths[0] in caption:
        role = Role.NONE
    return Piece(
        without_margin(code, opening.margin(text)),
        opening.language,
        Span(opening.span.start, closing.span.end if closing else room.end),
        is_closed=closing is not None,
        naming=naming,
        role=role,
        starts_section=bool(_HEADING.search(text, room.start, opening.span.start)),
    )


def _parts(whole: Piece, allowance: Allowance) -> Iterator[Piece]:
    """A first comment may name the file or say "before". Then later ones may divide the code."""
    first = _FIRST_COMMENT.match(whole.code)
    piece = _headed(whole, first["comment"], allowance) if first else None
    if not (first and piece):
        yield whole
        return
    above, start = first["above"] or "", first.end()
    for comment in _LATER_COMMENT.finditer(whole.code, start):
        blank = whole._replace(naming=piece.naming, starts_section=False)
        following = _headed(blank, comment["comment"], allowance)
        if following and _divides(piece, following, comment):
            code = whole.code[start : comment.start()].rstrip("\n")
            yield piece._replace(code=f"{above}{code}\n")
            piece, above, start = following, "", comment.end()
    yield piece._replace(code=above + whole.code[start:])


def _headed(piece: Piece, comment: str, allowance: Allowance) -> Piece | None:
    """The piece under a comment that speaks to the reader, and so is no part of the code."""
    allowance.spend(PROSE, len(comment))
    if version := _VERSION.fullmatch(comment):
        return piece._replace(role=Role.OLD if version["old"] else Role.REPLACEMENT)
    paths = stated_by(comment) if HINT.search(comment) else ()
    if paths and is_file_name(paths[0]):
        return piece._replace(naming=Naming(fullest_first(paths, piece.naming.paths)))
    return None


def _divides(piece: Piece, following: Piece, comment: re.Match[str]) -> bool:
    if following.role is Role.REPLACEMENT:
        return piece.role is Role.OLD
    is_apart = comment.string.endswith("\n\n", 0, comment.start())
    return following.role is Role.OLD or (is_apart and following.naming != piece.naming)
