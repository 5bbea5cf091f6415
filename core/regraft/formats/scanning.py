"""One pass over a reply that tells blocks, code listings, reasoning and prose apart.

Whatever starts first owns its text, so nothing inside a block is ever read as something else.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from regraft import limits
from regraft.blocks import Block, Malformed
from regraft.formats import reasoning
from regraft.formats.dialect import Dialect, Site
from regraft.formats.lead_in import named_in
from regraft.formats.markdown import FENCE, MARGIN, Fence
from regraft.text.spans import Span

_BLANK = re.compile(r"[\s>]*+")


@dataclass(frozen=True, slots=True)
class Listing:
    """A code fence that holds no block."""

    opening: Fence
    closing: Fence | None
    """None where the reply ends first."""


@dataclass(frozen=True)
class Layout:
    """What a reply holds outside its reasoning."""

    blocks: list[Block]
    listings: list[Listing]


def scan(text: str, dialects: Sequence[Dialect]) -> Layout:
    openings = "".join(f"(?P<_{n}>{dialect.opening})|" for n, dialect in enumerate(dialects))
    landmark = (
        rf"{MARGIN}(?:{openings}(?P<fence>{FENCE})|(?P<reasoning>{reasoning.OPENING}))"
        rf"|(?P<conclusion>.*?(?={reasoning.UNQUOTED_CLOSING.pattern}))"
    )
    here, below = (re.compile(form, re.MULTILINE) for form in (landmark, rf"\n(?:{landmark})"))
    scanner = _Scanner(text, dialects)
    position = 0
    while not scanner.is_full:
        # A landmark may share its line with the one before, as a fence does with a closing tag.
        if found := here.match(text, position):
            position = scanner.visit(found, position)
        elif found := below.search(text, position):
            position = scanner.visit(found, found.start() + 1)
        else:
            break
    return scanner.finish()


@dataclass(frozen=True)
class _Section:
    """A reasoning section, and how much had been found before it."""

    tag: Span
    blocks: int
    listings: int


class _Scanner:
    def __init__(self, text: str, dialects: Sequence[Dialect]) -> None:
        self.text = text
        self.dialects = dialects
        self.blocks: list[Block] = []
        self.drafts: list[Block] = []
        self.listings: list[Listing] = []
        self.fence: Fence | None = None
        self.last_fence: Fence | None = None
        self.section: _Section | None = None
        self.has_reasoned = False
        self.prose_start = 0

    @property
    def is_full(self) -> bool:
        return len(self.blocks) + len(self.drafts) > limits.BLOCKS

    @property
    def in_listing(self) -> bool:
        return self.fence is not None and self.fence.span.start >= self.prose_start

    def visit(self, found: re.Match[str], start: int) -> int:
        """Take in a landmark whose line begins at `start`, and say where to go on."""
        match found.lastgroup:
            case "fence":
                self._pass_fence(Fence.of(found))
                return found.end()
            case "reasoning":
                if not self.section and not self.in_listing:
                    tag = Span(*found.span("reasoning"))
                    self.section = _Section(tag, len(self.blocks), len(self.listings))
                return found.end()
            case "conclusion":
                return self._leave_reasoning(start) or self._line_end(found.end())
            case name:
                return self._read(self.dialects[int(str(name)[1:])], start)

    def finish(self) -> Layout:
        if self.is_full:
            return Layout(self.drafts + self.blocks, self.listings)
        if self.fence and self.in_listing:
            self.listings.append(Listing(self.fence, None))
        if (section := self.section) and self._is_set_off(section.tag):
            del self.listings[section.listings :]
            if self.blocks[section.blocks :]:
                span = Span(section.tag.start, len(self.text))
                self.blocks[section.blocks :] = [Block(reasoning.NEVER_CLOSED, span)]
        return Layout(self.blocks, self.listings)

    def _read(self, dialect: Dialect, start: int) -> int:
        above = self.last_fence
        is_fenced = above and above.can_open and _BLANK.fullmatch(self.text, above.span.end, start)
        fence = above if is_fenced else self.fence
        blocks = dialect.read(Site(self.text, start, fence, self._read_nested))
        if not blocks:
            self.last_fence = None
            return self._line_end(start)
        # A fence line just above a block opens a fence, whatever an unpaired one made it seem.
        if self.listings and self.listings[-1].closing is fence:
            self.listings.pop()
        self.fence, self.last_fence = fence, None
        self.blocks += self._with_paths(blocks, start)
        self.prose_start = end = blocks[-1].span.end
        action = blocks[-1].action
        if isinstance(action, Malformed) and (self.section or not action.cut_off):
            # A draft is often abandoned halfway, and must not hide the end of the reasoning.
            return self._leave_reasoning(start, end) or end
        return end

    def _read_nested(self, text: str) -> list[Block]:
        return scan(text, self.dialects).blocks

    def _with_paths(self, blocks: Sequence[Block], start: int) -> list[Block]:
        paths, mentions = named_in(self._prose_before(start))
        return [
            block if block.paths else replace(block, paths=paths, mentions=mentions)
            for block in blocks
        ]

    def _prose_before(self, end: int) -> str:
        """The text since the last block, with a rule in place of each listing."""
        pieces = []
        for listing in reversed(self.listings):
            if not listing.closing or listing.opening.span.start < self.prose_start:
                break
            pieces.append(self.text[listing.closing.span.end : end])
            end = listing.opening.span.start
        pieces.append(self.text[self.prose_start : end])
        return "\n\n---\n".join(reversed(pieces))

    def _pass_fence(self, line: Fence) -> None:
        self.last_fence = line
        if self.fence and line.closes(self.fence):
            if self.in_listing:
                self.listings.append(Listing(self.fence, line))
            self.fence = None
        elif line.can_open and not self.in_listing:
            self.fence = line

    def _leave_reasoning(self, start: int, end: int | None = None) -> int | None:
        """Drop the drafts if a tag here, by default on this line, ends the reasoning."""
        tags = reasoning.UNQUOTED_CLOSING.finditer(self.text, start, end or self._line_end(start))
        tag = next(filter(self._ends_reasoning, tags), None)
        if not tag:
            return None
        section = self.section or _Section(Span(0, 0), 0, 0)
        self.drafts += self.blocks[section.blocks :]
        del self.blocks[section.blocks :], self.listings[section.listings :]
        self.section = self.fence = self.last_fence = None
        self.has_reasoned = True
        self.prose_start = tag.end()
        return tag.end()

    def _ends_reasoning(self, tag: re.Match[str]) -> bool:
        if self.section:
            return reasoning.is_pair(self.section.tag.of(self.text), tag[0])
        # Some servers put the opening tag in the prompt, so the reply lacks it.
        return not (self.has_reasoned or self.in_listing) and reasoning.stands_apart(self.text, tag)

    def _is_set_off(self, tag: Span) -> bool:
        """Whether a tag starts the reply or has its line to itself, unlike one that prose names."""
        rest = self.text[tag.end : self._line_end(tag.end)]
        return not rest.strip() or not self.text[: tag.start].strip()

    def _line_end(self, position: int) -> int:
        end = self.text.find("\n", position)
        return len(self.text) if end < 0 else end
