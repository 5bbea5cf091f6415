import sys
from functools import cache

import pytest

from install.ways import CHECKOUT, Installers, run
from server.conftest import start

__all__ = ["start"]


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="session")
def install(tmp_path_factory, wheel):
    """Installs once for each way, such as `pip-wheel`, and gives the folder of the commands."""
    installers = Installers(tmp_path_factory.mktemp("installers"))
    # The git URL gives the last commit; the other two, the files as they are.
    sources = {"wheel": wheel, "git": f"git+{CHECKOUT.as_uri()}", "clone": "."}

    @cache
    def install(way):
        installer, source = way.split("-")
        folder = tmp_path_factory.mktemp(way)
        getattr(installers, installer)(folder, sources[source])
        return folder / "bin"

    return install
