import click

from regraft.cli.diff import coloured_diff
from regraft.cli.report import report
from regraft.results import Candidate, Matcher, Outcome, Plan, Problem, Status
from regraft.text.spans import Position, Range

LINE_5 = Range(Position(4, 0), Position(5, 0))


def plan_made_of(text):
    candidate = Candidate(label=text, path=text, range=LINE_5, symbol=text, similarity=1)
    outcome = Outcome(
        index=2,
        status=Status.CONFLICT,
        message=f"{text}\n{text}",
        reply_range=LINE_5,
        path=text,
        ranges=(LINE_5,),
        symbol=text,
        matcher=Matcher.FUZZY,
        similarity=0.996,
        notes=(text,),
        needs_review=True,
        candidates=(candidate,),
    )
    problem = Problem(path=text, range=LINE_5, code=text, message=text)
    return Plan(
        id="",
        reason="block_2_conflict",
        message=text,
        blocks=(outcome,),
        problems=(problem,),
        diff=f"+{text}\n",
    )


def printed(plan):
    return "\n".join(report(plan, "Nothing was written."))


def test_everything_about_a_block_is_shown():
    assert click.unstyle(printed(plan_made_of("X"))).split("\n") == [
        "+X",
        "",
        "Block 2  conflict  X:5 in X  needs review",
        "    X",
        "    X",
        "    fuzzy match, 99% alike; X",
        "    --choose 2=1  X",
        "",
        "Problem  X:5  X (X)",
        "",
        "X Nothing was written.",
    ]


def test_control_characters_are_spelled_out_in_every_field():
    controls = "\x1b[2J\x07\x08\r\x0c\x7f\x9b\u202e\u2028."
    spelled = r"\x1b[2J\x07\x08\r\x0c\x7f\x9b\u202e\u2028."
    assert printed(plan_made_of(controls)) == printed(plan_made_of("X")).replace("X", spelled)


def test_prose_is_wrapped_and_quoted_code_is_not():
    words = " ".join(["word"] * 20)
    outcome = Outcome(
        index=1, status=Status.MISSING, message=f"{words}\n{words}", reply_range=LINE_5
    )
    lines = printed(Plan(id="", reason="block_1_missing", message="", blocks=(outcome,)))
    assert [line.count("word") for line in lines.split("\n")[1:4]] == [15, 5, 20]


def test_a_changed_line_that_looks_like_a_header_is_a_change():
    diff = "--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n same\n--- old\n+++ new\n--- a/y\n"
    assert list(coloured_diff(diff)) == [
        click.style("--- a/x", bold=True),
        click.style("+++ b/x", bold=True),
        click.style("@@ -1,2 +1,2 @@", fg="cyan"),
        " same",
        click.style("--- old", fg="red"),
        click.style("+++ new", fg="green"),
        click.style("--- a/y", bold=True),
    ]
