from hypothesis import given
from hypothesis import strategies as st

from regraft.text.hunks import Shifts
from regraft.text.lines import Lines
from regraft.text.spans import Edit, Span, apply_edits

ABOVE, KEPT, BELOW = "a\nb\n", "kept\nlines\n", "c\nd\n"
LINES = st.lists(st.sampled_from(["a\n", "x y\n", "\n"]), max_size=4).map("".join)


@given(LINES, LINES, st.sampled_from(["kept", "kept\nand more", "now"]))
def test_a_span_is_followed_through_edits_above_and_inside_it(above, below, word):
    lines = Lines(f"{ABOVE}-\n{KEPT}-\n{BELOW}")
    edits = [Edit(Span(0, 4), above), Edit(Span(6, 10), word), Edit(Span(19, 23), below)]
    edited = apply_edits(lines.text, edits)
    numbers = Shifts(lines, edits, edited)(Span(6, 17))
    assert Lines(edited).span(numbers).of(edited) == f"{word}\nlines\n"
