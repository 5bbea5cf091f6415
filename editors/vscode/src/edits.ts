/** The server's WorkspaceEdit in VS Code's terms. */

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient";
import type { FileChange, Plan } from "./protocol";

/** Change annotations are left out: they would open VS Code's own preview after this one. */
export function workspaceEdit(plan: Plan): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  const uri = (name: string) => vscode.Uri.parse(name);
  for (const step of steps(plan)) {
    if (lsp.CreateFile.is(step)) edit.createFile(uri(step.uri));
    else if (lsp.RenameFile.is(step)) edit.renameFile(uri(step.oldUri), uri(step.newUri));
    else if (lsp.DeleteFile.is(step)) edit.deleteFile(uri(step.uri));
    else edit.set(uri(step.textDocument.uri), textEdits(step));
  }
  return edit;
}

/** For a range of the file as it is now: its first changed line, as the plan would number it. */
export function lineAfter(plan: Plan, file: FileChange, within: lsp.Range): number {
  const edits = steps(plan).flatMap((step) =>
    "edits" in step && step.textDocument.uri === (file.oldUri ?? file.uri) ? step.edits : [],
  );
  let shift = 0;
  for (const edit of edits) {
    const { start, end } = edit.range;
    if (start.line >= within.start.line) {
      return (start.line <= within.end.line ? start : within.start).line + shift;
    }
    const added = "newText" in edit ? edit.newText.split(/\r\n?|\n/).length - 1 : 0;
    shift += added - (end.line - start.line);
  }
  return Math.max(0, within.start.line + shift);
}

export function asRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

function steps(plan: Plan) {
  return (plan.edit ?? plan.partialEdit)?.documentChanges ?? [];
}

function textEdits(step: lsp.TextDocumentEdit): vscode.TextEdit[] {
  return step.edits
    .filter((edit) => "newText" in edit)
    .map((edit) => new vscode.TextEdit(asRange(edit.range), edit.newText));
}
