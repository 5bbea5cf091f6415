"""What holds for any reply and any file."""

import re
import subprocess

from hypothesis import given, settings
from hypothesis import strategies as st

import regraft
from replies import block

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150)
settings.load_profile("quick")

LINE_ENDING = re.compile(r"\r\n|\r|\n")
CODE = st.sampled_from(
    [
        *("", "  ", "}", "};", "x = 1", "y = f(x, 2)", "return x", "# a note", "// \U0001f389"),
        *("def f(x):", "class A:", "if (x) {", "say('\u00e9', \"b\")", "a\fb\u2028c", "items = ["),
        *("]", "1,", "@cached", '"""', "/*", "*/", "...", "key: value", "import os"),
    ]
)
LINES = st.lists(
    st.builds(str.__add__, st.sampled_from(["", "  ", "    ", "\t"]), CODE), max_size=12
)
NAMES = st.sampled_from(["a.py", "a.js", "a.yml", "a.json", "a.kt", "a.txt"])
SYNTAX = st.sampled_from(
    [
        *("a.py", "```", "```python", "```diff", "<think>", "</think>", "# ... existing code ..."),
        *("<<<<<<< SEARCH", "=======", ">>>>>>> REPLACE", "------- SEARCH", ":start_line:1"),
        *("--- a/a.py", "+++ b/a.py", "+++ /dev/null", "@@", "@@ -1 +1 @@", "-x = 1", "+x = 2"),
        *("*** Begin Patch", "*** Update File: a.py", "*** Move to: b.py", "*** End Patch"),
        *(
            '{"filePath": "a.py", "oldString": "x", "newString": "y"}',
            '{"path": "a.py", "edits": [',
        ),
        *("<write_to_file>", "<path>a.py</path>", "<content>", "</content>", "\\ No newline"),
    ]
)


@st.composite
def files(draw):
    """Any mix of line endings, with or without a BOM and a final newline."""
    lines = draw(LINES)
    endings = [draw(st.sampled_from(["\n", "\n", "\r\n"])) for _ in lines]
    text = "".join(map(str.__add__, lines, endings))
    return draw(st.sampled_from(["", "\ufeff"])) + (
        text if draw(st.booleans()) else text.rstrip("\r\n")
    )


@st.composite
def edits(draw):
    """A file, and a reply that changes some of its lines, perhaps misquoting their margins."""
    name, text = draw(NAMES), draw(files())
    lines = LINE_ENDING.split(text.removeprefix("\ufeff"))
    start = draw(st.integers(0, len(lines) - 1))
    old = lines[start : start + draw(st.integers(1, 5))]
    at = draw(st.integers(0, len(old)))
    new = old[:at] + draw(LINES)[:3] + old[at + draw(st.integers(0, 2)) :]
    margin = draw(st.sampled_from(["", "", "  "]))
    search, replace = ("".join(f"{margin}{line}\n" for line in half) for half in (old, new))
    snippet = f"{name}\n```\n# ... existing code ...\n{replace}# ... existing code ...\n```\n"
    return draw(st.sampled_from([block(name, search, replace), snippet])), {name: text}


def first_choices(reply, texts):
    plan = regraft.plan(reply, texts)
    open_blocks = (b.index for b in plan.blocks if b.candidates and b.status != "missing")
    return regraft.plan(reply, texts, choices=dict.fromkeys(open_blocks, 1))


def pieces(change):
    """The stretches of the old text that no edit touches, with each edit's text between them."""
    text = change.before or ""
    starts = [text.startswith("\ufeff"), *(found.end() for found in LINE_ENDING.finditer(text))]
    done = 0
    for edit in change.edits:
        start, end = (starts[line] + character for line, character in edit.range)
        assert done <= start <= end <= len(text)
        yield from (text[done:start], edit.new_text)
        done = end
    yield text[done:]


@given(st.one_of(st.text(), st.lists(SYNTAX | CODE, max_size=25).map("\n".join)), files())
def test_no_text_makes_a_reader_or_the_planner_raise(reply, text):
    plan = regraft.plan(reply, {"a.py": text}, file="a.py")
    assert plan.ok == (bool(plan.blocks) and all(outcome.status.ok for outcome in plan.blocks))
    assert all(outcome.message for outcome in plan.blocks)


@given(edits())
def test_the_edits_give_the_planned_text_and_leave_every_other_byte(edit):
    for change in first_choices(*edit).files:
        assert "".join(pieces(change)) == change.after
        assert change.after.startswith("\ufeff") == change.before.startswith("\ufeff")
        assert "existing code" not in change.after


@settings(max_examples=60)
@given(edits())
def test_git_reads_the_diff_as_the_same_change(tmp_path_factory, edit):
    reply, texts = edit
    texts = {name: LINE_ENDING.sub("\n", text).lstrip("\ufeff") for name, text in texts.items()}
    plan = first_choices(reply, texts)
    for change in plan.files:
        file = tmp_path_factory.mktemp("diff") / change.path
        file.write_bytes(change.before.encode())
        git = ["git", "apply", "--whitespace=nowarn", "-"]
        subprocess.run(git, input=plan.diff.encode(), cwd=file.parent, check=True)
        assert file.read_bytes().decode() == change.after
