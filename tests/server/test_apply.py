"""`regraft.apply`, over stdio."""

import asyncio

from lsprotocol import types

from regraft_lsp.messages import plain
from server.fake_editor import at, block, write

REPLY = block("a.py", "x = 1\n", "x = 2\n")


async def test_it_has_the_editor_apply_the_edit(start, tmp_path):
    editor, uri = await start(), (tmp_path / "a.py").as_uri()
    editor.open(uri, "x = 1\n")
    result = await editor.execute("regraft.apply", {"text": REPLY + block("b.py", "", "y = 1\n")})
    assert (result["ok"], result["applied"], editor.messages) == (True, True, [])
    assert editor.buffers[uri] == "x = 2\n"
    assert (tmp_path / "b.py").read_bytes() == b"y = 1\n"


async def test_it_applies_all_or_nothing_and_says_why(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n"})
    editor = await start()
    result = await editor.execute("regraft.apply", {"text": REPLY + block("b.py", "y\n", "z\n")})
    assert (result["ok"], result["applied"]) == (False, False)
    assert (tmp_path / "a.py").read_bytes() == b"x = 1\n"
    (message,) = editor.messages
    assert "b.py" in message


async def test_it_reports_that_the_editor_declined(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n"})
    editor = await start()
    editor.refusal = "read-only"
    result = await editor.execute("regraft.apply", {"text": REPLY})
    assert (result["ok"], result["applied"]) == (True, False)
    assert editor.messages == [result["message"]]
    assert "read-only" in result["message"]


async def test_it_sends_nothing_to_a_client_that_applies_no_edits(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n"})
    editor = await start(types.ClientCapabilities())
    assert not (await editor.execute("regraft.apply", {"text": REPLY}))["applied"]
    assert (tmp_path / "a.py").read_bytes() == b"x = 1\n"
    assert "regraft apply" in editor.messages[0]


async def test_it_points_at_doubtful_blocks_where_the_editor_cannot_ask(start, tmp_path):
    write(tmp_path, {"deep/a.py": "x = 1\n"})
    editor = await start("neovim@v0.11.0")
    assert (await editor.execute("regraft.apply", {"text": REPLY}))["applied"]
    assert editor.messages == ["Applied. Review block 1."]


async def test_it_sends_nothing_when_a_target_changes_during_planning(start, tmp_path):
    editor, uri = await start(), (tmp_path / "a.py").as_uri()
    editor.open(uri, "x = 1\n" + "y = 0\n" * 100_000)
    params = types.ExecuteCommandParams("regraft.apply", [{"text": REPLY}])
    answer = editor.client.workspace_execute_command(params)
    editor.type(uri, at(0, 0, 0, 0), "w = 0\n")
    result = await asyncio.wrap_future(answer)
    assert (result["ok"], result["applied"]) == (True, False)
    assert "a.py changed" in result["message"]


def test_a_message_holds_no_link_and_no_control_character():
    assert plain("[a](command:b)\n\x1b[2Jc") == "[a] (command:b) [2Jc"
