"""Code actions, over stdio."""

from lsprotocol import types

from server.fake_editor import block, write

PLUGIN = {"reviewCommand": "plugin.review"}
REPLY = "untitled:reply"
ONE, ALL, CLIPBOARD = "Apply AI edit", "Apply AI edit: all 2 blocks", "Apply AI edit from clipboard"
FIRST, SECOND = block("a.py", "x = 1\n", "x = 2\n"), block("b.py", "y = 1\n", "y = 2\n")
IN_FIRST, BETWEEN, IN_SECOND = 2, 6, 9


async def test_one_block_is_applied_and_then_the_rest(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n", "b.py": "y = 1\n"})
    editor = await start()
    editor.open(REPLY, FIRST + SECOND, "markdown")
    actions = await editor.actions(REPLY, IN_SECOND)
    assert list(actions) == [ONE, ALL]
    await editor.run(actions[ONE])
    assert [(tmp_path / name).read_text() for name in ("a.py", "b.py")] == ["x = 1\n", "y = 2\n"]

    assert (await editor.run(actions[ALL]))["reason"] == "stale_plan"
    actions = await editor.actions(REPLY, IN_SECOND)
    assert list(actions) == [ALL]
    await editor.run(actions[ALL])
    assert (tmp_path / "a.py").read_text() == "x = 2\n"
    assert await editor.actions(REPLY, IN_FIRST) == {}


async def test_a_plugin_gets_its_own_command_with_preview_arguments(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n", "b.py": "y = 1\n"})
    editor = await start(options=PLUGIN)
    editor.open(REPLY, FIRST + SECOND, "plaintext")
    whole = {"replyUri": REPLY, "planId": (await editor.preview(replyUri=REPLY))["planId"]}
    assert await editor.actions(REPLY, IN_FIRST) == {
        ONE: types.Command(ONE, "plugin.review", arguments=(whole | {"skip": [2]},)),
        ALL: types.Command(ALL, "plugin.review", arguments=(whole,)),
    }
    assert list(await editor.actions(REPLY, IN_FIRST, trigger="Automatic")) == [ONE, ALL]
    assert list(await editor.actions(REPLY, BETWEEN)) == [ALL]
    assert await editor.actions(REPLY, BETWEEN, trigger="Automatic") == {}


async def test_the_clipboard_is_offered_to_a_plugin_when_the_user_asks(start, tmp_path):
    editor, source = await start(options=PLUGIN), (tmp_path / "a.py").as_uri()
    editor.open(source, f'"""\n{FIRST}"""\n', "python")
    command = types.Command(CLIPBOARD, "plugin.review", arguments=({"uri": source},))
    assert await editor.actions(source, 3) == {CLIPBOARD: command}
    assert await editor.actions(source, 3, trigger="Automatic") == {}
    for only in ("refactor", "refactor.rewrite", ""):
        assert list(await editor.actions(source, 3, only=[only])) == [CLIPBOARD]
    for only in ("quickfix", "source.fixAll", "refactor.extract", "refactor.re"):
        assert await editor.actions(source, 3, only=[only]) == {}

    readme = (tmp_path / "README.md").as_uri()
    editor.open(readme, "# Title\n", "markdown")
    assert list(await editor.actions(readme, 0)) == [CLIPBOARD]

    editor = await start()
    editor.open(source, "x = 1\n", "python")
    assert await editor.actions(source, 0) == {}


async def test_a_failed_block_is_offered_only_where_a_candidate_can_be_chosen(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\nx = 1\n"})
    plain, plugin = await start(), await start(options=PLUGIN)
    for editor in (plain, plugin):
        editor.open(REPLY, FIRST + SECOND, "markdown")
    assert await plain.actions(REPLY, IN_FIRST) == {}
    assert list(await plugin.actions(REPLY, IN_FIRST)) == [ONE, ALL]
    assert list(await plugin.actions(REPLY, IN_SECOND)) == [ALL]

    write(tmp_path, {"b.py": "y = 1\n"})  # and no client reports it
    assert list(await plain.actions(REPLY, IN_SECOND)) == [ONE]


async def test_a_block_is_offered_alone_only_if_it_works_alone(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\nshared = 0\ny = 1\n"})
    editor, first = await start(), block("a.py", "x = 1\nshared = 0\n", "w = f()\nshared = 0\n")
    for name, search, replace, titles in [
        ("builds-on-it", "w = f()\n", "w = g()\n", [ALL]),
        ("shares-context", "shared = 0\ny = 1\n", "shared = 0\ny = 2\n", [ONE, ALL]),
        ("overlaps", "x = 1\n", "x = 3\n", [ONE]),
    ]:
        editor.open(f"untitled:{name}", first + block("a.py", search, replace), "markdown")
        assert list(await editor.actions(f"untitled:{name}", 11)) == titles, name


async def test_nothing_is_offered_that_the_client_cannot_apply(start, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n"})
    reply = FIRST + block("new.py", "", "y = 1\n")
    editor = await start("emacs")
    editor.open(REPLY, reply, "markdown")
    assert list(await editor.actions(REPLY, IN_FIRST)) == [ONE]
    assert await editor.actions(REPLY, IN_SECOND) == {}

    editor = await start(types.ClientCapabilities())
    editor.open(REPLY, reply, "markdown")
    assert await editor.actions(REPLY, IN_FIRST) == {}
