"""Signs that text which resembles a quote is nevertheless other code."""

from collections.abc import Sequence
from itertools import islice, pairwise

from regraft.alignment.aligner import Link
from regraft.alignment.line import Line, describe_in_file, tokens_of
from regraft.languages.definitions import Kind
from regraft.languages.outline import Member
from regraft.matching.scoring import is_typo
from regraft.source import Source
from regraft.text.diffing import differences
from regraft.text.patterns import lazy
from regraft.text.tokens import WORD, is_word, plain

_REACH = 2
"""How many tokens before a word make its place a like one. One fewer after it."""
_MOST_LEADS = 20
_NAME_PART = lazy(r"[A-Z]?[a-z]{3,}|[A-Z]{4,}")


def is_lookalike(links: list[Link], window: Sequence[Line], source: Source) -> bool:
    return (
        _is_reordered(links, window)
        or _lacks_header(links)
        or any(_names_another_definition(link, links, source) for link in links if link.new)
        or any(_is_twin(link, links, source) for link in links if link.is_paired)
    )


def _is_reordered(links: list[Link], window: Sequence[Line]) -> bool:
    """A quoted line is nearby, but not where the quote has it."""
    placed = {line.number for link in links if link.same_code for line in link.new}
    unplaced = {line.tokens for line in window if line.number not in placed}
    quoted = {line.tokens for link in links if link.same_code for line in link.old}
    return any(
        line.is_substantial and line.words > 1 and line.tokens in unplaced - quoted
        for link in links
        if not link.same_code and len(link.old) + len(link.new) <= 2
        for line in link.old
    )


def _lacks_header(links: list[Link]) -> bool:
    """The file has a quoted body, but not the line that the quote puts it under."""
    quoted = [link for link in links if link.old and not link.is_remark]
    return any(
        not header.new and header.old[0].words and body.new and header.old[0].holds(body.old[0])
        for header, body in pairwise(quoted)
    )


def _names_another_definition(link: Link, links: list[Link], source: Source) -> bool:
    if link.same_code or link.is_remark:
        return False
    quoted = tokens_of(link.old)
    for line in link.new:
        absent = _words_of_name(line, source).difference(quoted)
        member = source.outline.at(line.number) if absent else None
        if not (member and member.header == line.number and _is_renamed(member, absent, quoted)):
            continue
        # A whole definition between two quoted ones was only left out.
        if any(other.is_paired and other.new[0].number in member.lines for other in links):
            return True
    return False


def _is_twin(link: Link, links: list[Link], source: Source) -> bool:
    """Under a header that is not quoted, a word differs that is no slip.

    Either the file has the quoted word in a like place, or the real one names its definition, as
    `Invoice` does in `purge_invoices`.
    """
    if link.same_code or link.is_remark:
        return False
    quoted, real = tokens_of(link.old), tokens_of(link.new)
    other_stems: set[str] = set()
    is_elsewhere = False
    for i, j in differences(quoted, real):
        if (
            len(i) == len(j) == 1
            and is_word(ours := quoted[i[0]])
            and is_word(theirs := real[j[0]])
        ):
            phrase = quoted[max(0, i[0] - _REACH) : i.stop + _REACH - 1]
            other_stems |= set() if is_typo(ours, theirs) else _stems(theirs) - _stems(ours)
            is_elsewhere = is_elsewhere or _stands_in_file(phrase, source)
    if not (other_stems or is_elsewhere):
        return False
    holder = source.outline.definition_around(link.new[0].number)
    if holder and any(x.is_paired and x.new[0].number == holder.header for x in links):
        return False
    return is_elsewhere or bool(holder and other_stems & _stems(holder.name or ""))


def _stands_in_file(phrase: Sequence[str], source: Source) -> bool:
    leads = source.index.find("".join(phrase), range(len(source.lines)), whole_lines=False)
    lines = (describe_in_file(source, lead.start) for lead in islice(leads, _MOST_LEADS))
    words = set(filter(is_word, phrase))
    return len(words) > 1 and any(x and not x.is_remark and words <= set(x.tokens) for x in lines)


def _stems(name: str) -> set[str]:
    return {part.lower().removesuffix("s") for part in _NAME_PART.findall(name)}


def _words_of_name(line: Line, source: Source) -> set[str]:
    """Of what the line defines. An import's name may stand lines below."""
    found = source.outline.definition(line.number)
    own = WORD.findall(plain(found.name)) if found else []
    return set(own).intersection(WORD.findall(plain(line.text)))


def _is_renamed(member: Member, absent: set[str], quoted: Sequence[str]) -> bool:
    """A value's name may be misspelt. A definition's name may be all that sets it apart."""
    if member.is_definition:
        return member.kind is not Kind.LABEL
    is_misspelt = any(is_typo(word, real) for word in quoted for real in absent)
    is_local = any(outer.kind is Kind.FUNCTION for outer in member.ancestry())
    return bool(member.children) and not (is_misspelt or is_local)
