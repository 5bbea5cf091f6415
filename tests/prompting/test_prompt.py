import json
import re

import pytest

import regraft
from regraft.prompting.formats import FORMATS, PromptError
from regraft.prompting.prompt import Excerpt, build_prompt
from replies import after, statuses

EXAMPLE = "path/to/example.py"
OLD = 'def greet(name):\n    return "Hello"\n'
NEW = 'def greet(name):\n    return f"Hello, {name}"\n'
FILES = {
    "app.py": "def one():\n    return 1\n\n\n# ... existing code ...\n",
    "example.py": OLD,
    "README.md": "Run:\n\n```sh\nmake\n```\n\napp.py\n````python\ndef one():\n    return 2\n````\n",
    "docs/a rather long name for a folder/and another long one under it/NOTES": "- a\n+ b\n c\n",
    "data.json": '{"path": "app.py", "content": ""}\n',
}


def example_in(instructions):
    example = re.search(r"For example.*?:\n\n(.*?)\n\n- ", instructions, re.DOTALL)[1]
    return example.removeprefix("````text\n").removesuffix("\n````")


@pytest.mark.parametrize("format", FORMATS)
def test_the_example_applies(format):
    plan = regraft.plan(example_in(regraft.instructions(format=format)), {EXAMPLE: OLD})
    assert plan.ok
    assert after(plan) == {EXAMPLE: NEW}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("first_line", [None, 1])
@pytest.mark.parametrize("name", FILES)
def test_a_prompt_that_is_pasted_back_changes_nothing(format, first_line, name):
    prompt = build_prompt([Excerpt(name, FILES[name], first_line)], None, format)
    since = {path: f"{text}later = 1\n".replace("1", "3") for path, text in FILES.items()}
    plan = regraft.plan(prompt, since, file="example.py")
    assert not plan.ok
    assert after(plan) == {}


def test_the_text_is_exact_inside_a_fence_that_it_cannot_close():
    text = "```\r\n\x1b[1m````\tend"
    prompt = build_prompt([Excerpt("a.md", f"\ufeff{text}")], None, None)
    assert prompt.endswith(f"## a.md\n\nIts current text is:\n\n`````md\n{text}\n`````\n")


def test_the_tags_of_an_excerpt_fit_the_file():
    prompt = build_prompt([Excerpt("a.py", "c = 3\r\nd = 4\r\n", 3)], "grok-4", None)
    assert "excerpt, from line 3 to line 4" in prompt
    edit = {"set_line": {"anchor": re.search(r"(4:\w+)\|d = 4\n", prompt)[1], "new_text": "d = 5"}}
    reply = json.dumps({"path": "a.py", "edits": [edit]})
    plan = regraft.plan(reply, {"a.py": "a = 1\nb = 2\nc = 3\nd = 4\n"})
    assert statuses(plan) == ["resolved"]


def test_an_excerpt_is_never_asked_for_as_a_whole_file():
    prompt = build_prompt([Excerpt("a.py", "a = 1\n", 1)], None, "whole")
    assert prompt.startswith(regraft.instructions(format="search_replace"))


def test_a_format_wins_over_a_model():
    assert regraft.instructions("gpt-5") == FORMATS["apply_patch"].instructions
    assert regraft.instructions("gpt-5", format="udiff") == FORMATS["udiff"].instructions


def test_an_unknown_format_is_named_with_the_known_ones():
    with pytest.raises(PromptError, match=r"no format 'diff'.*udiff"):
        regraft.instructions(format="diff")
