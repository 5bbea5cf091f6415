"""How a figure is written, and the error that keeps one from being reported."""

from collections.abc import Iterable, Sequence
from math import sqrt

Row = Sequence[str]


class WrongAnswerError(Exception):
    """Regraft answered wrongly, so the time that it took means nothing."""


def table(header: Row, rows: Iterable[Row]) -> str:
    """Markdown, with every column but the first set to the right."""
    rule = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def milliseconds(seconds: float) -> str:
    digits = 2 if seconds < 0.001 else 1 if seconds < 0.1 else 0
    return f"{1000 * seconds:,.{digits}f} ms"


def percent(part: int, whole: int) -> str:
    """Never rounds to all or to none."""
    share = 100 * part / whole
    digits = next(n for n in range(1, 9) if share in (0, 100) or 0 < round(share, n) < 100)
    return f"{share:.{digits}f}%"


def interval(part: int, whole: int) -> str:
    """Wilson's, at 95%."""
    z = 1.96
    middle, spread = part + z**2 / 2, z * sqrt(part * (whole - part) / whole + z**2 / 4)
    low, high = (abs(middle + side * spread) / (whole + z**2) for side in (-1, 1))
    return f"{low:.0%} to {high:.0%}"


def against_bar(figure: str, is_met: bool) -> str:
    return figure if is_met else f"**{figure}, missed**"
