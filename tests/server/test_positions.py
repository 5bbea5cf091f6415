import pytest

from regraft_lsp.positions import Encoding

LINE = "aé漢😀z"
COLUMNS = {
    Encoding.UTF8: [0, 1, 3, 6, 10, 11],
    Encoding.UTF16: [0, 1, 2, 3, 5, 6],
    Encoding.UTF32: [0, 1, 2, 3, 4, 5],
}


@pytest.mark.parametrize("encoding", Encoding)
def test_columns_convert_both_ways(encoding):
    assert [encoding.width(LINE[:index]) for index in range(6)] == COLUMNS[encoding]
    assert [encoding.index(LINE, column) for column in COLUMNS[encoding]] == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("encoding", Encoding)
@pytest.mark.parametrize("line", ["ab", "ab\n", "ab\r\n", "é😀", "é😀\r"])
def test_a_column_past_the_end_stops_before_the_line_ending(encoding, line):
    assert encoding.index(line, 99) == 2


def test_half_a_surrogate_pair_is_one_unit():
    assert Encoding.UTF16.width("\ud83da") == 2
    assert Encoding.UTF16.index("\ud83dab", 2) == 2
