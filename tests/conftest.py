import pytest

from apply_model.loopback import configured_model


@pytest.fixture(autouse=True)
def user_folders(tmp_path_factory, monkeypatch):
    """Keeps every test, and each process that it starts, away from the user's own files."""
    home = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
    return home


@pytest.fixture
def model(user_folders, monkeypatch):
    """An apply model on loopback, which the user has turned on."""
    with configured_model(user_folders, monkeypatch) as server:
        yield server
