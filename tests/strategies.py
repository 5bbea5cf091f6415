"""Generated files, and replies that change them."""

import re

from hypothesis import strategies as st

import regraft
from replies import block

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
