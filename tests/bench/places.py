"""Where the benchmark finds the project, and keeps what it downloads."""

import sysconfig
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
DOCS = TESTS.parent / "docs"
TOOLS = TESTS.parent / ".tools" / "bench"
SCRIPTS = Path(sysconfig.get_path("scripts"))
