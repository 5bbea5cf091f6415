"""The ways to install Regraft. Each writes only into its own folder, with the commands in `bin`."""

import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def run(*command, cwd=CHECKOUT, **variables):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


def with_pip(folder, *requirements):
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--quiet", *requirements)


class Installers:
    def __init__(self, folder):
        with_pip(folder, "pipx", "uv")
        self._bin = folder / "bin"
        self._variables = {"UV_CACHE_DIR": folder / "cache", "UV_PYTHON_DOWNLOADS": "never"}

    def pip(self, folder, source):
        with_pip(folder, source)

    def uv(self, folder, source):
        command = (self._bin / "uv", "tool", "install", "--python", sys.executable, source)
        run(*command, UV_TOOL_DIR=folder, UV_TOOL_BIN_DIR=folder / "bin", **self._variables)

    def pipx(self, folder, source):
        places = {"PIPX_HOME": folder, "PIPX_BIN_DIR": folder / "bin", "PIPX_MAN_DIR": folder}
        run(self._bin / "pipx", "install", source, **places, **self._variables)
