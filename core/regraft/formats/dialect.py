"""What a dialect gives the scanner, and what it gets from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from regraft.blocks import Block
from regraft.formats.markdown import Fence


@dataclass(frozen=True)
class Site:
    """A line, outside all blocks so far, on which a dialect's opening was seen."""

    text: str
    """The whole reply."""
    start: int
    """Where the line starts, margin and all."""
    fence: Fence | None
    """The code fence that the line stands in."""
    read_nested: Callable[[str], list[Block]]
    """Reads LF text that a block carries, in any dialect. The spans count in that text."""


@dataclass(frozen=True)
class Dialect:
    opening: str
    """A pattern, without named groups, for how a block's first line starts after its margin."""
    read: Callable[[Site], Sequence[Block]]
    """The blocks that start there, in order; none if it is prose after all.

    The text up to the last block's end is not offered to any dialect again. Blocks without
    `paths` get them from the prose above.
    """
