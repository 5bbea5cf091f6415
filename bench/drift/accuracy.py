"""The tables that compare the appliers."""

from statistics import median, quantiles

from bench.drift.scoring import REGRAFT, Score, Verdict
from bench.drift.tally import Tally, by_applier, compared, to_apply, to_leave
from bench.figures import Row, against_bar, milliseconds, percent, table

APPLIED_AT_LEAST = 0.99
WRONG_AT_MOST = 0.001


def tables(scores: list[Score]) -> dict[str, str]:
    own, sample = by_applier(scores)[REGRAFT], compared(scores)
    return {
        "to-apply": _edits_to_apply(to_apply(sample)),
        "to-leave": _edits_to_leave(to_leave(sample)),
        "whole-set": _bars(own),
        "kinds-to-apply": _by_kind("Right / refused / wrong", to_apply(own), sample),
        "kinds-to-leave": _by_kind("Left alone / wrong", to_leave(own), sample),
    }


def _edits_to_apply(scores: list[Score]) -> str:
    def row(applier: str, own: list[Score]) -> Row:
        tally = Tally.of(own)
        whitespace = sum(score.verdict == Verdict.WRONG_WHITESPACE for score in own)
        counts = (_counted(count, tally.cases) for count in tally)
        return [applier, *counts, f"{whitespace:,}", *_times(own)]

    title = f"{len(by_applier(scores)[REGRAFT]):,} edits that must apply"
    header = [title, "Right", "Refused", "Wrong", "Of those, in whitespace only", "Median", "p95"]
    return table(header, (row(*group) for group in by_applier(scores).items()))


def _edits_to_leave(scores: list[Score]) -> str:
    def row(applier: str, own: list[Score]) -> Row:
        tally = Tally.of(own)
        counts = (_counted(count, tally.cases) for count in (tally.right, tally.wrong))
        return [applier, *counts, *_times(own)]

    title = f"{len(by_applier(scores)[REGRAFT]):,} edits that must not apply"
    header = [title, "Left alone", "Wrong", "Median", "p95"]
    return table(header, (row(*group) for group in by_applier(scores).items()))


def _bars(own: list[Score]) -> str:
    applied, everything = Tally.of(s for s in own if s.case.must_change), Tally.of(own)
    is_enough = applied.right >= APPLIED_AT_LEAST * applied.cases
    is_safe = everything.wrong <= WRONG_AT_MOST * everything.cases
    rows = [
        [
            f"Right, of {applied.cases:,} that must apply",
            against_bar(_counted(applied.right, applied.cases), is_enough),
            f"at least {APPLIED_AT_LEAST:.0%}",
        ],
        [
            f"Wrong, of all {everything.cases:,}",
            against_bar(_counted(everything.wrong, everything.cases), is_safe),
            f"at most {WRONG_AT_MOST:.1%}",
        ],
    ]
    return table(["Regraft, whole set", "Measured", "Bar"], rows)


def _by_kind(title: str, own: list[Score], sample: list[Score]) -> str:
    columns = by_applier(sample) | {f"{REGRAFT}, whole set": own}

    def cell(kind: str, column: list[Score]) -> str:
        if not (scores := [score for score in column if score.case.kind == kind]):
            return ""
        tally = Tally.of(scores)
        shown = tally if scores[0].case.must_change else (tally.right, tally.wrong)
        return "/".join(map(str, shown))

    kinds = dict.fromkeys(score.case.kind for score in own)
    rows = ([kind, *(cell(kind, column) for column in columns.values())] for kind in kinds)
    return table([title, *columns], rows)


def _counted(count: int, cases: int) -> str:
    return f"{count:,} ({percent(count, cases)})"


def _times(scores: list[Score]) -> Row:
    seconds = [score.attempt.seconds for score in scores]
    return [milliseconds(median(seconds)), milliseconds(quantiles(seconds, n=20)[-1])]
