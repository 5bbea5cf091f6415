"""The benchmark's own logic: a slip here would publish a false figure."""

from xml.etree import ElementTree

import pytest

from bench import stress
from bench.drift import accuracy, cascade
from bench.drift.appliers import Attempt
from bench.drift.case import Case
from bench.drift.chart import chart
from bench.drift.scoring import EXACT_ONCE, REGRAFT, Score, Verdict, score, verdict
from bench.drift.tally import Tally, compared
from bench.figures import percent
from bench.page import filled
from replies import block

BEFORE = "function f() {\n  open();\n  close();\n}\n"
AFTER = BEFORE.replace("close", "shut")


def case(kind: str, search: str, before: str = BEFORE, after: str | None = AFTER) -> Case:
    halves = (search, search.replace("close", "shut"))
    return Case("a.js", before, after, block("a.js", *halves), (halves,), kind)


@pytest.fixture
def scores() -> list[Score]:
    cases = [
        case("exact", "  open();\n  close();\n"),
        case("dedented", "open();\nclose();\n"),
        case("twice", "  close();\n", before=BEFORE * 2, after=None),
        case("done", "  open();\n  close();\n", before=AFTER),
    ]
    return list(score(cases, peers={}, peers_per_kind=1))


@pytest.mark.parametrize(
    ("expected", "result", "judged"),
    [
        (AFTER, AFTER, Verdict.RIGHT),
        (AFTER, None, Verdict.REFUSED),
        (AFTER, BEFORE, Verdict.WRONG),
        (AFTER, AFTER.replace("\n", "\r\n"), Verdict.WRONG_WHITESPACE),
        (None, None, Verdict.RIGHT),
        (None, BEFORE, Verdict.WRONG),
    ],
)
def test_only_the_very_bytes_are_right(
    expected: str | None, result: str | None, judged: Verdict
) -> None:
    assert verdict(case("any", "", after=expected), result) == judged


def test_refusing_an_edit_that_is_already_there_is_not_held_against_a_peer(
    scores: list[Score],
) -> None:
    assert Tally.of(s for s in scores if s.applier == EXACT_ONCE) == (3, 1, 0)


def test_appliers_are_compared_only_on_cases_that_all_were_given(scores: list[Score]) -> None:
    peer = Score("Peer", scores[0].case, Attempt(False, 0), Verdict.REFUSED)
    sample = [(s.applier, s.case.kind) for s in compared([*scores, peer])]
    assert sample == [(REGRAFT, "exact"), (EXACT_ONCE, "exact"), ("Peer", "exact")]


def test_each_step_is_credited_with_its_own_edits(scores: list[Score]) -> None:
    steps = cascade.tables(scores)["cascade"]
    assert "| `exact` | 1 | 50.0% | 0 |" in steps
    assert "| `indentation` | 1 | 100.0% | 0 |" in steps


def test_one_wrong_edit_in_a_few_misses_the_bar(scores: list[Score]) -> None:
    assert "missed" not in accuracy.tables(scores)["whole-set"]
    scores[0] = scores[0]._replace(verdict=Verdict.WRONG_WHITESPACE)
    assert "| **1 (25.0%), missed** | at most 0.1% |" in accuracy.tables(scores)["whole-set"]


def test_the_stress_summary_hides_no_miss() -> None:
    runs = {f"input {n}": stress.Run(n / 2, 50, "applied", True) for n in range(2, 8)}
    runs["large"] = stress.Run(0.1, 2000, "applied", True)
    rows = stress.tables_of(runs)["stress"].splitlines()
    assert rows[2] == "| input 7 | applied | **3.50 s, missed** | 50 MB |"
    assert rows[-1] == "| The other 3, at most |  | 1.50 s | **2000 MB, missed** |"


def test_the_chart_draws_bars_to_scale(scores: list[Score]) -> None:
    shapes = ElementTree.fromstring(chart(scores))
    right = [float(shape.attrib["width"]) for shape in shapes if shape.get("class") == "right"]
    assert [width / right[0] for width in right] == [1, 0.5, 1, 1]


def test_a_share_never_rounds_to_all_or_none() -> None:
    shares = [percent(part, 5000) for part in (0, 1, 4999, 5000)]
    assert shares == ["0.0%", "0.02%", "99.98%", "100.0%"]


PAGE = "Prose.\n<!-- bench: speed -->\n\nold\n\n<!-- /bench -->\nMore prose.\n"


def test_filling_a_page_changes_only_its_figures() -> None:
    assert filled(PAGE, {"speed": r"new \1"}) == PAGE.replace("old", r"new \1")


@pytest.mark.parametrize("figures", [{}, {"speed": "new", "memory": "new"}])
def test_every_slot_needs_a_figure_and_every_figure_a_slot(figures: dict[str, str]) -> None:
    with pytest.raises(ValueError, match="Not both measured and on the page"):
        filled(PAGE, figures)


def test_a_dated_figure_may_stay() -> None:
    assert filled(PAGE, {}, dated={"speed"}) == PAGE
