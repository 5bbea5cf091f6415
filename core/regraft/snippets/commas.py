"""The commas between items that come from a snippet and items that stay."""

from itertools import pairwise

from regraft.source import Source
from regraft.text.lines import depth, join_lines, split_lines
from regraft.text.tokens import CLOSERS, OPENERS


def with_commas_mended(text: str, source: Source) -> str:
    """JSON has exactly one right place for each comma, and a snippet cannot see its neighbours."""
    if source.syntax.language.name != "json" or not source.syntax.is_sound:
        return text
    lines = split_lines(text)
    is_comment = source.syntax.language.is_comment
    filled = [n for n, line in enumerate(lines) if line.strip() and not is_comment(line)]
    for number, following in pairwise(filled):
        line, below = lines[number].rstrip(), lines[following]
        if below.lstrip().startswith(CLOSERS):
            lines[number] = line.removesuffix(",") if line.endswith(",") else lines[number]
        elif depth(below) == depth(line) and not line.endswith((",", ":", *OPENERS)):
            lines[number] = line + ","
    mended = join_lines(lines)
    is_better = not Source(source.name, text, source).syntax.is_sound
    return mended if is_better and Source(source.name, mended, source).syntax.is_sound else text
