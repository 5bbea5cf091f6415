/**
 * VS Code keeps the document of a file that was renamed or deleted open for a while, even unseen.
 * The server would take it for a file, so it is told that such a document is closed.
 */

import * as vscode from "vscode";
import {
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  type LanguageClient,
} from "vscode-languageclient/node";
import { isOnDisk } from "./files";

const hidden = new WeakSet<vscode.TextDocument>();

export async function hideGhosts(client: LanguageClient): Promise<void> {
  const documents = vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === "file");
  await Promise.all(documents.map((document) => hideOrReturn(client, document)));
}

async function hideOrReturn(client: LanguageClient, document: vscode.TextDocument): Promise<void> {
  const converter = client.code2ProtocolConverter;
  if (!(await isOnDisk(document.uri)) && !document.isDirty) {
    hidden.add(document);
    const params = converter.asCloseTextDocumentParams(document);
    await client.sendNotification(DidCloseTextDocumentNotification.type, params);
  } else if (hidden.delete(document) && !document.isClosed) {
    const params = converter.asOpenTextDocumentParams(document);
    await client.sendNotification(DidOpenTextDocumentNotification.type, params);
  }
}
