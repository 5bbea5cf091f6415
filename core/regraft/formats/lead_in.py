"""Which file the prose above a block says it is for."""

import re
from itertools import takewhile
from typing import NamedTuple

from regraft.formats.markdown import FENCE_LINE, MARGIN
from regraft.formats.paths import (
    fullest_first,
    is_file_name,
    lone_name,
    mentioned_in,
    stated_by,
    stated_by_fence,
)

_FARTHEST = 20_000
"""How many characters above a block are looked at."""
_MARGIN = re.compile(rf"^{MARGIN}", re.MULTILINE)
_WRAPPER = re.compile(r"</?\w+>|>?")
_HEADING = re.compile(r"#{1,6}(?= )")
_POINTER = re.compile(
    r"\b(?:in|into|to|update|edit|change|modify|create|open)(?: the)?(?: file)? (\S+)", re.I
)


class Naming(NamedTuple):
    paths: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()


def named_in(prose: str) -> Naming:
    """Read the text between a block and the one before it, from the bottom up."""
    lines = [line.rstrip() for line in _MARGIN.sub("", prose[-_FARTHEST:]).split("\n")]
    paths, above = _at_the_fence([line for line in reversed(lines)])
    if paths:
        return Naming(fullest_first(paths, stated_by(above[0]) if above else ()))
    return _in_prose(above)


def _at_the_fence(upward: list[str]) -> tuple[tuple[str, ...], list[str]]:
    """The path on the block's fence or inside it, and the lines above the fence."""
    upward = _from_text(upward)
    for inside, rest in (("", upward), ("".join(upward[:1]), _from_text(upward[1:]))):
        if rest and (fence := FENCE_LINE.match(rest[0])) and (not inside or stated_by(inside)):
            on_fence = stated_by_fence(fence["info"].strip() or fence["mark"])
            return fullest_first(stated_by(inside), on_fence), _from_text(rest[1:])
    return (), upward


def _from_text(upward: list[str]) -> list[str]:
    skipped = takewhile(
        lambda line: _WRAPPER.fullmatch(line) and not FENCE_LINE.match(line), upward
    )
    return upward[len(list(skipped)) :]


def _in_prose(upward: list[str]) -> Naming:
    """The nearest label, unless the prose under it points at another file."""
    mentions = list(lone_name(upward[0])) if upward and not stated_by(upward[0]) else []
    rivals = list(mentions)
    nearest: list[str] = []
    is_settled = False
    level = 7
    for number, line in enumerate(upward):
        if not line:
            is_settled = any(map(is_file_name, nearest))
            continue
        if heading := _HEADING.match(line):
            if len(heading[0]) >= level:
                break  # this heading's section ended above the block
            level = len(heading[0])
        if label := stated_by(line):
            listed = _listed_with(upward[number:])
            others = [path for path in rivals + listed if not _is_same(path, label[0])]
            return Naming(mentions=_unique([*others, *label])) if others else Naming(label)
        if heading or not is_settled:
            found = mentioned_in(line)
            nearest += found
            rivals += filter(is_file_name, found if heading else _pointed_at(line))
    return Naming(mentions=_unique(nearest + mentions))


def _listed_with(upward: list[str]) -> list[str]:
    """The other paths, where a label is only the last item of a list of files."""
    if _HEADING.match(upward[0]):
        return []
    items = takewhile(lambda line: not _HEADING.match(line), upward[1:])
    return [label[0] for label in takewhile(bool, map(stated_by, items))]


def _pointed_at(line: str) -> tuple[str, ...]:
    """The words that a line names as the place of a change, or starts with."""
    return mentioned_in(" ".join([line.partition(" ")[0], *_POINTER.findall(line)]))


def _is_same(path: str, label: str) -> bool:
    return f"/{label}".endswith(f"/{path}")


def _unique(paths: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(paths))
