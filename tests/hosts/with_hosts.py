"""Regraft in the real hosts. Only `make test-agents` runs this, once it has installed them.

A host is slow to start, so one session makes many calls, each on a file of its own.
"""

import json
import re
from pathlib import Path

import pytest

from hosts.mock_model import Call
from hosts.programs import (
    REGRAFT,
    Claude,
    Codex,
    OpenCode1,
    OpenCode1Patch,
    OpenCode2,
    OpenCode2Patch,
    Pi,
    write,
)
from replies import block

CODE = (
    'def one():\n    log("one", 1)\n    return 0\n\n\ndef two():\n    log("two", 2)\n    return 0\n'
)
ONE = CODE.replace("return 0", "return 1", 1)
TWO = CODE.removesuffix("0\n") + "2\n"
BOTH = ONE.removesuffix("0\n") + "2\n"


def misquoted(name, number):
    old = f"  log('{name}',{number})\n  return 0"
    return old, old.replace("return 0", f"return {number}")


def on_windows(text):
    return "\ufeff" + text.replace("\n", "\r\n")


EXACT = '    log("two", 2)\n    return 0', '    log("two", 2)\n    return 2'
FILES = {f"{name}.py": CODE for name in ("exact", "misquoted", "ambiguous", "parallel", "chain")}
FILES |= {f"{name}.py": on_windows(CODE) for name in ("windows", "exact_windows")}


def script(host):
    def edit(id, texts):
        return host.edit(id, f"{id.rstrip('_12')}.py", *texts)

    return [
        [edit("exact", EXACT)],
        [edit("misquoted", misquoted("two", 2))],
        [edit("ambiguous", ("    return 0", "    return 2"))],
        [edit("parallel_1", misquoted("one", 1)), edit("parallel_2", misquoted("two", 2))],
        [
            edit("chain_1", ("def two( ):", "def dos( ):")),
            edit("chain_2", ("def two( ):", "def two( x):")),
        ],
        [edit("windows_1", misquoted("two", 2))],
        [edit("windows_2", ("def one( ):", "import log\ndef uno( ):"))],
        [edit("exact_windows", EXACT)],
    ]


def named(value):
    return value.__name__


@pytest.fixture(
    scope="module",
    params=[Pi, OpenCode1, OpenCode1Patch, OpenCode2, OpenCode2Patch, Codex],
    ids=named,
)
def new_host(request, tmp_path_factory):
    return lambda: request.param(tmp_path_factory.mktemp("host"))


@pytest.fixture(scope="module")
def alone(new_host):
    host = new_host()
    return host.run(FILES, script(host)[:2])


@pytest.fixture(scope="module")
def helped(new_host):
    host = new_host()
    host.set_up()
    return host.run(FILES, script(host))


def test_a_misquoted_edit_that_the_host_refuses_lands_in_one_call(alone, helped):
    assert alone.text("misquoted.py") == CODE
    assert helped.text("misquoted.py") == TWO
    assert "not quoted exactly" in helped.model.last_request


def test_an_exact_edit_is_the_hosts_own(alone, helped):
    def told(host):
        return re.sub(r"Wall time: .*", "", host.told["exact"].replace(str(host.project), ""))

    assert helped.text("exact.py") == alone.text("exact.py") == TWO
    assert told(helped) == told(alone)


def test_an_ambiguous_edit_is_refused_and_the_model_learns_why(helped):
    assert helped.text("ambiguous.py") == CODE
    for part in ("all of its edits", "fits 2 places", "in one", "in two", 'log("two", 2)'):
        assert part in helped.told["ambiguous"].replace("\\", "")  # V2 sends it as JSON.


def test_parallel_edits_of_one_file_both_land(helped):
    assert helped.text("parallel.py") == BOTH


def test_a_parallel_edit_sees_what_the_one_before_it_wrote(helped):
    assert helped.text("chain.py") == CODE.replace("def two", "def dos")
    assert "Nothing was written" in helped.told["chain_2"]


def test_crlf_and_a_bom_survive(helped):
    assert helped.text("windows.py") == on_windows(TWO.replace("def one", "import log\ndef uno"))
    assert helped.text("exact_windows.py") == on_windows(TWO)


def test_plan_or_read_only_mode_writes_nothing(new_host):
    host = new_host()
    host.set_up()
    host.run(FILES, script(host)[:2], read_only=True)
    assert {name: host.text(name) for name in FILES} == FILES


@pytest.mark.parametrize("kind", [Pi, OpenCode1, OpenCode2, Codex], ids=named)
def test_the_user_and_the_project_can_both_have_it(kind, tmp_path):
    host = kind(tmp_path)
    host.set_up()
    host.set_up("--project")
    assert host.run(FILES, script(host)[1:2]).text("misquoted.py") == TWO


def test_the_hosts_own_tool_runs_if_regraft_is_missing_or_fails(new_host):
    """A project's Regraft answers the first call, prints junk, fails, and then is gone."""
    host = new_host()
    host.set_up("--project")
    host.wrap_regraft(f"""
        echo >> "$0.calls"
        case $(wc -l < "$0.calls") in
        *1) exec '{REGRAFT}' "$@" ;;
        *2) echo junk ;;
        *3) rm "$0"; exit 2 ;;
        esac""")
    names = ["works.py", "junk.py", "fails.py", "missing.py"]
    edits = zip(names, [misquoted("two", 2), EXACT, EXACT, EXACT], strict=True)
    host.run(dict.fromkeys(names, CODE), [[host.edit(x[:-3], x, *texts)] for x, texts in edits])
    assert not host.regraft.exists()
    assert [host.text(name) for name in names] == [TWO] * 4


def test_pi_takes_the_calls_of_pi_semantic_edit(tmp_path):
    host = Pi(tmp_path)
    host.set_up()
    edit = {"oldText": "return 0", "newText": "return 2"}
    old, new = (text + "\n" for text in misquoted("two", 2))
    calls = {
        "anchor": {"path": "anchor.py", "edits": [edit | {"anchor": "def two():"}]},
        "every": {"path": "every.py", "edits": [edit | {"replaceAll": True, "anchor": None}]},
        "patch": {"path": "patch.py", "patch": block("", old, new)},
        "headed": {"patch": block("headed.py", old, new)},
    }
    steps = [[Call(name, "edit", arguments) for name, arguments in calls.items()]]
    host.run({f"{name}.py": CODE for name in calls}, steps)
    texts = {name: host.text(f"{name}.py") for name in calls}
    assert texts == dict.fromkeys(calls, TWO) | {"every": CODE.replace("0", "2")}
    events = [json.loads(line) for line in host.output.splitlines() if line.startswith("{")]
    details = next(x["result"]["details"] for x in events if x["type"] == "tool_execution_end")
    assert "+8     return 2" in details["diff"]


@pytest.mark.parametrize("kind", [OpenCode1, OpenCode2], ids=named)
def test_opencode_shows_nothing_of_a_file_that_may_not_be_read(kind, tmp_path):
    host = kind(tmp_path)
    host.set_up()
    settings = json.dumps({"permission": {"read": {"private.*": "deny"}}})
    steps = [[host.edit(x, f"{x}.py", "return 0", "return 2")] for x in ("private", "public")]
    host.run({"private.py": CODE, "public.py": CODE, "opencode.json": settings}, steps)
    assert 'log("two"' in host.told["public"].replace("\\", "")
    assert "log(" not in host.told["private"]


def documented_settings():
    page = (Path(__file__).parents[2] / "docs/agents.md").read_text()
    (settings,) = re.findall(r'(?s)```json\n(\{\n  "mcp".*?)```', page)
    return json.loads(settings)


@pytest.mark.parametrize("kind", [OpenCode1, OpenCode2], ids=named)
def test_opencodes_plan_mode_cannot_write_through_mcp(kind, tmp_path):
    host, said = kind(tmp_path), tmp_path / "said"
    host.wrap_regraft(f"""'{REGRAFT}' "$@" | tee '{said}'""")

    def attempt(name, number):
        arguments = {"filePath": name, "content": f"try {number}"}
        code = {"code": f"return await tools.regraft.write({json.dumps(arguments)})"}
        call = ("regraft_write", arguments) if kind is OpenCode1 else ("execute", code)
        return Call(f"write{number}", *call)

    def writes(name, *, read_only):
        # V2 takes up the server's tools some steps after it has listed them, and gives no sign.
        steps = [[attempt(name, number)] for number in range(1 if kind is OpenCode1 else 20)]
        write(said, "")
        host.run({}, steps, read_only=read_only, is_ready=lambda: "oldString" in said.read_text())
        return (host.project / name).exists()

    settings, path = documented_settings(), host.project / "opencode.json"
    settings["mcp"]["regraft"]["timeout"] = 300_000
    write(path, json.dumps({"mcp": settings["mcp"]}))
    assert writes("without_the_rule", read_only=True)
    host.set_up("--project")
    assert json.loads(path.read_text())["agent"] == settings["agent"]
    assert not writes("planning", read_only=True)
    assert writes("building", read_only=False)


@pytest.mark.parametrize(("read_only", "after"), [(False, TWO), (True, CODE)], ids=["edit", "plan"])
def test_claude_code_edits_through_mcp_except_in_plan_mode(read_only, after, tmp_path):
    host = Claude(tmp_path)
    host.set_up()
    old, new = misquoted("two", 2)
    edit = {"filePath": "a.py", "oldString": old, "newString": new}
    steps = [
        [Call("read", "mcp__regraft__read", {"filePath": "a.py"})],
        [Call("edit", "mcp__regraft__edit", edit)],
    ]
    host.run({"a.py": CODE}, steps, read_only=read_only)
    assert "def two" in host.told["read"]
    assert host.text("a.py") == after
