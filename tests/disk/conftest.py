import pytest


@pytest.fixture
def root(tmp_path):
    (tmp_path / "a").write_text("A")
    (tmp_path / "b").write_text("B")
    return tmp_path
