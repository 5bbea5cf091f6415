"""Speed and memory of the installed server and command."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bench.figures import against_bar, table
from bench.speed.editing import growth_limit, large_file_limits
from bench.speed.lookup import lookup_limit, search_limit
from bench.speed.previews import first_preview_limit, preview_table
from bench.speed.split import split_table
from bench.speed.starting import start_limits


def tables() -> dict[str, str]:
    with TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        previews, split = preview_table(root), split_table(root)
        limits = [*start_limits(root), first_preview_limit(root), *large_file_limits(root)]
        limits += growth_limit(root), lookup_limit(root / "large"), search_limit(root / "sources")
    rows = ([x.subject, against_bar(x.measured, x.is_met), x.bar] for x in limits)
    return {
        "previews": previews,
        "split": split,
        "limits": table(["What", "Measured", "Bar"], rows),
    }
