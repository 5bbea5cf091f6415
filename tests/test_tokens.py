from hypothesis import given
from hypothesis import strategies as st

from regraft.text.tokens import TOKEN, WORD, cuts_word


@given(st.text("ab_19. \t\n\x1c-(", max_size=20))
def test_ascii_is_cut_alike_with_and_without_another_script_in_the_text(text):
    mixed = f"{text} \u4e2d"
    assert [*TOKEN.findall(text), "\u4e2d"] == TOKEN.findall(mixed)
    assert [*WORD.findall(text), "\u4e2d"] == WORD.findall(mixed)
    offsets = range(len(text))
    assert [cuts_word(text, at) for at in offsets] == [cuts_word(mixed, at) for at in offsets]
