"""Where the user's own settings and history are."""

import os
import sys
from pathlib import Path

from platformdirs import user_config_path, user_state_path


def config_folder() -> Path:
    return _chosen("XDG_CONFIG_HOME", user_config_path("regraft", appauthor=False))


def state_folder() -> Path:
    return _chosen("XDG_STATE_HOME", user_state_path("regraft", appauthor=False))


def _chosen(variable: str, usual: Path) -> Path:
    """platformdirs heeds the variable on every system but Windows."""
    if sys.platform != "win32" or not os.environ.get(variable):
        return usual
    named = Path(os.environ[variable], "regraft")
    # History that is already in the usual folder must stay in reach.
    return usual if usual.exists() and not named.exists() else named
