"""`regraft.apply`: have the client apply a preview, or tell the user why it was not."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from regraft.results import Plan
from regraft.wire import Json
from regraft.workspace import path_named
from regraft_lsp.editor import Editor
from regraft_lsp.messages import plain
from regraft_lsp.preview import Preview
from regraft_lsp.workspace import EditorWorkspace


async def apply_preview(ls: LanguageServer, preview: Preview, *, now: Editor) -> Json:
    plan = preview.plan
    failure = _obstacle(preview, now)
    if failure is None and plan.files:
        failure = await _send(ls, preview.edit)
    if failure:
        _show(ls, types.MessageType.Error, failure)
        return preview.result | {"applied": False, "message": failure}

    doubtful = [str(block.index) for block in plan.blocks if block.needs_review]
    if not plan.files:
        _show(ls, types.MessageType.Info, plan.message)
    elif doubtful and not now.abilities.annotations:  # with them, the editor has asked already
        blocks = "block" if len(doubtful) == 1 else "blocks"
        _show(ls, types.MessageType.Warning, f"Applied. Review {blocks} {', '.join(doubtful)}.")
    return preview.result | {"applied": True}


def _obstacle(preview: Preview, now: Editor) -> str | None:
    if not preview.plan.ok:
        return _refusal(preview.plan)
    if not now.abilities.applies_edits:
        return "This editor does not apply a language server's edits; use `regraft apply`."
    if path := _changed_since(preview, now):
        return f"Nothing was applied, because {path} changed meanwhile. Try again."
    return None


def _refusal(plan: Plan) -> str:
    failed = next((block for block in plan.blocks if not block.status.ok), None)
    return f"{plan.message} {failed.message}" if failed else plan.message


def _changed_since(preview: Preview, now: Editor) -> str | None:
    """A target that was typed in during planning. Neovim checks only the first file's version."""
    planned = preview.workspace
    current = EditorWorkspace(now, planned.active_uri)
    for change in preview.plan.files:
        name = change.old_path or change.path
        path = path_named(planned.roots, name)
        if planned.document(path) is not current.document(path):
            return name
    return None


async def _send(ls: LanguageServer, edit: types.WorkspaceEdit) -> str | None:
    """Why the client did not apply the edit, or None when it did."""
    params = types.ApplyWorkspaceEditParams(edit=edit, label="Apply AI edit")
    try:
        answer = await ls.workspace_apply_edit_async(params)
    except JsonRpcException as error:
        answer = types.ApplyWorkspaceEditResult(applied=False, failure_reason=error.message)
    if answer.applied:
        return None
    reason = f": {answer.failure_reason}" if answer.failure_reason else "."
    return f"The editor did not apply the edit{reason}"


def _show(ls: LanguageServer, kind: types.MessageType, message: str) -> None:
    ls.window_show_message(types.ShowMessageParams(type=kind, message=plain(message)))
