"""What a caller asks the planner."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regraft.blocks import Snippet
    from regraft.planning.resolution import Placement
    from regraft.source import Source

Fallback = Callable[["Snippet", "Source"], "Placement | str | None"]
"""Gives a refused snippet's place, or a sentence on why it has none. None if it is off."""


@dataclass(frozen=True, kw_only=True)
class Request:
    reply: str
    active: Path | None = None
    """The file for blocks that name none. It counts as inside the workspace."""
    reply_path: Path | None = None
    """The document that holds the reply, which a block never means unless it names it."""
    strict: bool = False
    skip: frozenset[int] = frozenset()
    choices: Mapping[int, int] = field(default_factory=dict)
    """Block numbers to candidate numbers."""
    plan_id: str | None = None
    """Plan only if the reply and its targets are still what this id stands for."""
    progress: Callable[[int, int], None] | None = None
    """Called before each block with the number done and the total. It may raise, to cancel."""
    fallback: Fallback | None = None


class OptionError(ValueError):
    """`skip` or `choices` names a block or a candidate that the reply does not have."""

    def __init__(self, option: str, detail: str) -> None:
        super().__init__(f"{option}: {detail}")
        self.option = option
        self.detail = detail
