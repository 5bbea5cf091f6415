"""Only the commands ask the apply model, and what they showed is what gets applied."""

import asyncio

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcRequestCancelled

from apply_model.loopback import FILE, MERGED, REPLY, SNIPPET
from server.fake_editor import block, until, write


@pytest.fixture
async def editor(model, start, tmp_path):
    write(tmp_path, {"cart.py": FILE})
    return await start()


async def test_what_was_previewed_is_applied(editor, model, tmp_path):
    preview = await editor.preview(text=REPLY)
    assert preview["blocks"][0]["notes"] == ["snippet", "merged by merger"]
    model.send(500, b"")
    result = await editor.execute("regraft.apply", {"text": REPLY, "planId": preview["planId"]})
    assert result["applied"]
    assert (tmp_path / "cart.py").read_text() == MERGED
    assert len(model.requests) == 1


async def test_diagnostics_lenses_and_actions_never_ask(editor, model):
    editor.open("untitled:reply", block("cart.py", "", SNIPPET), "markdown")
    assert [each.code for each in await editor.diagnostics("untitled:reply")] == ["ambiguous"]
    await editor.actions("untitled:reply", 1)
    assert not model.requests
    assert (await editor.preview(replyUri="untitled:reply"))["ok"]


async def test_a_config_in_the_workspace_is_not_read(model, start, tmp_path, monkeypatch):
    names = ("config.yaml", "regraft/config.yaml", ".config/regraft/config.yaml")
    write(tmp_path, {"cart.py": FILE} | dict.fromkeys(names, model.config.read_text()))
    model.config.unlink()
    monkeypatch.chdir(tmp_path)
    editor = await start()
    assert (await editor.preview(text=REPLY))["reason"] == "block_1_ambiguous"
    assert not model.requests


@pytest.mark.parametrize("how", ["request", "progress"])
async def test_the_wait_is_shown_and_can_be_cancelled(editor, model, how):
    model.stall()
    client, params = editor.client, types.ExecuteCommandParams("regraft.preview", [{"text": REPLY}])
    answer = client.protocol.send_request(types.WORKSPACE_EXECUTE_COMMAND, params, msg_id="it")
    await until(lambda: model.requests and any(client.progress_reports.values()))
    ((token, (begin,)),) = client.progress_reports.items()
    assert begin.message == "block 1 of 1: asking the apply model"
    if how == "request":
        client.protocol.notify(types.CANCEL_REQUEST, types.CancelParams("it"))
    else:
        client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    with pytest.raises(JsonRpcRequestCancelled):
        await asyncio.wrap_future(answer)
    await until(model.hung_up.is_set)
