from hypothesis import given
from hypothesis import strategies as st

from regraft.checks.flush_lines import flush_lines

TEXTS = st.text("ab \n", max_size=12)


def test_each_line_has_the_name_that_it_may_bind():
    text = "from a import b\ndef f(x):\n    y = 1\nn = 2\n"
    assert flush_lines(text) == [(0, "import"), (16, "f"), (36, "n")]


@given(TEXTS, TEXTS, TEXTS, TEXTS)
def test_the_text_before_makes_no_difference(above, old, new, below):
    flush_lines("")
    afresh = flush_lines(f"{above}{new}{below}\n")
    flush_lines(f"{above}{old}{below}\n")
    assert flush_lines(f"{above}{new}{below}\n") == afresh
