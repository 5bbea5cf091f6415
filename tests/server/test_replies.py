"""Diagnostics and lenses in documents that hold a reply."""

import pytest_lsp
from lsprotocol import types

from regraft import limits
from server.fake_editor import at, block, until, write

REPLY = "untitled:reply"
CHANGE = block("a.py", "x = 1\n", "x = 2\n")
TWINS = "def a():\n    return '😀', 1\n\ndef b():\n    return '😀', 1\n"


async def titles(editor):
    return [lens.command.title for lens in await editor.lenses(REPLY)]


async def codes(editor):
    return [diagnostic.code for diagnostic in await editor.diagnostics(REPLY)]


async def test_a_failure_has_a_diagnostic_with_its_candidates_until_it_is_closed(start, tmp_path):
    write(tmp_path, {"a.py": TWINS})
    editor = await start()
    editor.open(REPLY, "😀\r\n" + block("a.py", "    return '😀', 1\n", "    return 2\n"))
    (diagnostic,) = await editor.diagnostics(REPLY)
    assert (diagnostic.code, diagnostic.range) == ("ambiguous", at(2, 0, 2, 14))
    assert diagnostic.severity == types.DiagnosticSeverity.Error
    places = [related.location for related in diagnostic.related_information]
    uri = (tmp_path / "a.py").as_uri()
    assert [(place.uri, place.range.start.line) for place in places] == [(uri, 1), (uri, 4)]
    assert await titles(editor) == []

    editor.close(REPLY)
    assert await editor.diagnostics(REPLY) == []


async def test_lenses_say_where_blocks_land_and_apply_them(start, tmp_path):
    write(tmp_path, {"a.py": "def f():\n    x = 1\n", "deep/b.py": "y = 1\n", "c.py": "z = 2\n"})
    editor = await start()
    reply = block("a.py", "    x = 1\n", "    x = 2\n") + block("b.py", "y = 1\n", "y = 2\n")
    editor.open(REPLY, reply + block("c.py", "z = 1\n", "z = 2\n"))
    lenses = await editor.lenses(REPLY)
    assert [(lens.range.start.line, lens.command.title) for lens in lenses] == [
        (1, "Apply AI edit: all 3 blocks"),
        (1, "Apply AI edit: changes line 2 of a.py, in f"),
        (8, "Apply AI edit: changes line 1 of deep/b.py (needs review)"),
        (15, "The change is already at line 1 of c.py"),
    ]
    assert lenses[3].command.command == ""
    await editor.run(lenses[1].command)
    assert (tmp_path / "a.py").read_text() == "def f():\n    x = 2\n"
    assert (await titles(editor))[1] == "The change is already at line 2 of a.py, in f"


async def test_they_follow_a_target_in_its_buffer(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n"})
    (tmp_path / "link.py").symlink_to("a.py")
    editor, uri = await start(), (tmp_path / "link.py").as_uri()
    editor.open(REPLY, CHANGE)
    assert await codes(editor) == []
    editor.open(uri, "", "python")
    assert await codes(editor) == ["missing"]
    editor.type(uri, at(0, 0, 0, 0), "x = 1\nx = 1\n")
    assert await codes(editor) == ["ambiguous"]
    editor.close(uri)
    assert await codes(editor) == []


async def test_they_follow_the_disk_which_is_watched_only_meanwhile(start, tmp_path):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    capabilities.workspace.code_lens = types.CodeLensWorkspaceClientCapabilities(True)
    editor = await start(capabilities)
    editor.open(REPLY, CHANGE)
    assert await codes(editor) == ["missing"]
    assert list(editor.watchers.values()) == [{"watchers": [{"globPattern": "**/*"}]}]

    write(tmp_path, {"deep/a.py": "x = 1\n"})
    editor.report(tmp_path / "deep/a.py", "Created")
    await until(lambda: editor.lens_refreshes == 2)
    assert not editor.client.diagnostics[REPLY]
    (tmp_path / "deep/a.py").unlink()
    editor.report(tmp_path / "deep", "Deleted")
    assert await codes(editor) == ["missing"]

    editor.close(REPLY)
    await until(lambda: not editor.watchers)


async def test_a_lens_that_went_stale_unreported_is_renewed_by_its_use(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n"})
    editor = await start(types.ClientCapabilities(), options={"reviewCommand": "plugin.review"})
    editor.open(REPLY, CHANGE)
    (stale,) = await editor.lenses(REPLY)
    write(tmp_path, {"a.py": "\nx = 1\n"})
    assert (await editor.preview(**stale.command.arguments[0]))["reason"] == "stale_plan"
    (renewed,) = await editor.lenses(REPLY)
    assert (await editor.preview(**renewed.command.arguments[0]))["ok"]
    assert (editor.watchers, editor.lens_refreshes) == ({}, 0)


async def test_they_follow_the_workspace_folders(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n"})
    editor = await start(folders=())
    editor.open(REPLY, CHANGE)
    assert await codes(editor) == ["outside_root"]
    event = types.WorkspaceFoldersChangeEvent([types.WorkspaceFolder(tmp_path.as_uri(), "")], [])
    params = types.DidChangeWorkspaceFoldersParams(event)
    editor.client.workspace_did_change_workspace_folders(params)
    assert await codes(editor) == []


async def test_a_block_that_is_streaming_in_is_pending(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n"})
    editor = await start()
    editor.open(REPLY, "a.py\n<<<<<<< SEARCH\nx = 1\n=======\nx")
    assert await titles(editor) == ["Waiting for the rest of this block"]
    assert await codes(editor) == []
    editor.type(REPLY, at(4, 1, 4, 1), " = 2\n>>>>>>> REPLACE\n")
    assert await titles(editor) == ["Apply AI edit: changes line 1 of a.py"]


async def test_a_block_that_names_no_file_gets_only_a_hint(start):
    editor = await start()
    editor.open(REPLY, block("", "x = 1\n", "x = 2\n"))
    (diagnostic,) = await editor.diagnostics(REPLY)
    assert diagnostic.severity == types.DiagnosticSeverity.Hint
    assert "put the path" in diagnostic.message


async def test_a_broken_block_and_too_many_blocks_are_errors(start):
    editor = await start()
    editor.open(REPLY, CHANGE.replace("=======\n", ""))
    assert await codes(editor) == ["malformed"]
    editor.type(REPLY, at(0, 0, 0, 0), CHANGE * limits.BLOCKS)
    assert await codes(editor) == ["too_large"]


async def test_other_documents_hear_nothing(start, tmp_path):
    editor = await start()
    for name, language, text in [
        ("prompt.py", "python", CHANGE),
        ("unknown.zig", "", CHANGE),
        ("README.md", "markdown", "Put this in `a.py`:\n\n```python\nx = 1\n```\n"),
        ("merged.md", "markdown", "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> main\n"),
        ("branch.txt", "plaintext", "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> replace\n"),
    ]:
        editor.open((tmp_path / name).as_uri(), text, language)
        assert await editor.lenses((tmp_path / name).as_uri()) == [], name
    assert (editor.client.diagnostics, editor.watchers) == ({}, {})


async def test_plain_fences_make_no_reply_and_shift_no_numbers(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n"})
    editor = await start()
    editor.open(REPLY, "a.py\n```python\nx = 2\n```\n\nb.py\n```python\ny =")
    assert await titles(editor) == []

    editor.close(REPLY)
    editor.open(REPLY, "a.py\n```bash\nmake\n```\n\n" + CHANGE)
    assert await titles(editor) == ["Apply AI edit: changes line 1 of a.py"]
