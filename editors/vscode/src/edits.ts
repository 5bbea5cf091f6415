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

/** Where a line of a file is once the plan is applied. */
export function lineAfter(plan: Plan, file: FileChange, line: number): number {
  return editsTo(plan, file)
    .filter(({ range }) => range.start.line < line && range.end.line <= line)
    .reduce((moved, { range, newText }) => {
      const added = newText.match(/\r\n?|\n/g)?.length ?? 0;
      return moved + added - (range.end.line - range.start.line);
    }, line);
}

/** The first line that changes within a range, or else the range's first. */
export function firstChangedLine(plan: Plan, file: FileChange, within: lsp.Range): number {
  const inside = editsTo(plan, file).find((edit) => asRange(within).contains(edit.range.start));
  return (inside?.range ?? within).start.line;
}

export function asRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

function editsTo(plan: Plan, file: FileChange): vscode.TextEdit[] {
  return steps(plan)
    .filter((step) => lsp.TextDocumentEdit.is(step))
    .filter((step) => step.textDocument.uri === (file.oldUri ?? file.uri))
    .flatMap(textEdits);
}

function steps(plan: Plan) {
  return (plan.edit ?? plan.partialEdit)?.documentChanges ?? [];
}

function textEdits(step: lsp.TextDocumentEdit): vscode.TextEdit[] {
  return step.edits
    .filter((edit) => "newText" in edit)
    .map((edit) => new vscode.TextEdit(asRange(edit.range), edit.newText));
}
