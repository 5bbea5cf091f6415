"""A version that is built on an earlier one is the same as one built afresh."""

from hypothesis import given
from hypothesis import strategies as st

from regraft.source import Source

TEXTS = st.text("ab \n\u00e9", max_size=12)


def facts(source):
    numbers, index = range(len(source.lines)), source.index
    return (
        source.lines.all,
        [source.lines.position(at) for at in range(len(source.text) + 1)],
        [index.squeezed(number) for number in numbers],
        list(index.find("ab", numbers, whole_lines=False)),
        [index.numbers_of(line, numbers) for line in (b"a", b"b", b"ab")],
    )


@given(TEXTS, st.lists(TEXTS, min_size=2, max_size=4), TEXTS)
def test_lines_and_index_after_changes(above, middles, below):
    source = None
    for middle in middles:
        source = Source("a.txt", above + middle + below, source)
        assert facts(source) == facts(Source("a.txt", source.raw))


def test_equal_lines_are_listed_in_order_and_blank_ones_never():
    index = Source("a.txt", "a\nb\n\n a\na,\n").index
    assert index.numbers_of(b"a", range(5)) == [0, 3, 4]
    assert index.numbers_of(b"a", range(1, 4)) == [3]
    assert index.numbers_of(b"", range(5)) == index.numbers_of(b"c", range(5)) == []


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 4), TEXTS), max_size=6))
def test_lines_and_index_after_changes_far_apart(changes):
    source = Source("a.txt", "a\nb\n\nab\n" * 5)
    for at, removed, added in changes:
        facts(source)
        source = Source("a.txt", source.text[:at] + added + source.text[at + removed :], source)
        assert facts(source) == facts(Source("a.txt", source.raw))
