/** Notifications. They all pass through here, since their text may quote a reply. */

import * as vscode from "vscode";
import { plain } from "./wording";

/** What each button does, by its label. */
export type Actions = Record<string, () => unknown>;

/** A failure that the user can act on. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly actions: Actions = {},
  ) {
    super(message);
  }
}

export function inform(message: string, actions: Actions = {}): void {
  notify(vscode.window.showInformationMessage, message, actions);
}

export function warn(message: string, actions: Actions = {}): void {
  notify(vscode.window.showWarningMessage, message, actions);
}

/** Runs what the user asked for, and tells them if it fails. */
export async function reporting(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (error instanceof vscode.CancellationError) return;
    const actions = error instanceof Refusal ? error.actions : SHOW_LOG;
    notify(vscode.window.showErrorMessage, reasonOf(error), actions);
  }
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const SHOW_LOG: Actions = {
  "Show Log": () => vscode.commands.executeCommand("regraft.showLog"),
};

type Show = (message: string, ...buttons: string[]) => Thenable<string | undefined>;

function notify(show: Show, message: string, actions: Actions): void {
  void show(plain(message), ...Object.keys(actions)).then((pressed) => {
    if (pressed) void reporting(() => actions[pressed]?.());
  });
}
