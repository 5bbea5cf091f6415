"""Showing a file's text to a model."""

import re
from pathlib import PurePosixPath

from regraft.text.hashline import tagged
from regraft.text.lines import BOM, split_lines, with_lf

_LONGEST_QUOTE = 6000


def listing(text: str, path: str) -> str:
    """Its lead-in marks it as old code, so a prompt that is pasted back does not write it."""
    suffix = PurePosixPath(path).suffix[1:]
    return f"Its current text is:\n\n{fenced(text, suffix if suffix.isalnum() else 'text')}"


def fenced(text: str, language: str = "") -> str:
    """In a fence that nothing in the text can close."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    ending = "\n" if text and not text.endswith("\n") else ""
    return f"{fence}{language}\n{text}{ending}{fence}"


def with_tags(text: str, first_line: int = 1) -> str:
    """Lines count as the planner counts them."""
    return tagged(split_lines(with_lf(text.removeprefix(BOM))), first_line)


def shortened(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """Cut after a line, unless the first is already too long."""
    if len(text) <= longest:
        return text
    return text[: text.rfind("\n", 0, longest) + 1 or longest]
