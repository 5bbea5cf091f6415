"""`python tests/bench`."""

import sys
from pathlib import Path

# As under pytest, imports start from `tests`.
sys.path.pop(0)
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from bench.command import main

main()
