/** Finds, starts and asks `regraft-lsp`. */

import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import {
  ExecuteCommandRequest,
  LanguageClient,
  LSPErrorCodes,
  ResponseError,
} from "vscode-languageclient/node";
import which from "which";
import { hideGhosts } from "./ghosts";
import { reasonOf, Refusal, SHOW_LOG } from "./messages";
import type { Arguments, Plan, Prompt, PromptArguments } from "./protocol";

export const SCHEMES = ["file", "untitled"];
export const SETTING = "regraft.serverPath";

export class Server {
  private client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  constructor(private readonly log: vscode.LogOutputChannel) {}

  async preview(args: Arguments, token: vscode.CancellationToken): Promise<Plan> {
    const client = await this.start();
    await hideGhosts(client);
    const params = { command: "regraft.preview", arguments: [{ ...args, withText: true }] };
    const plan = await client.sendRequest(ExecuteCommandRequest.type, params, token).then(
      (result) => result as Plan,
      (error: unknown) => {
        if (!isCancellation(error)) throw error;
      },
    );
    if (!plan || token.isCancellationRequested) throw new vscode.CancellationError();
    return plan;
  }

  async prompt(args: PromptArguments): Promise<Prompt> {
    const client = await this.start();
    await hideGhosts(client);
    const params = { command: "regraft.prompt", arguments: [args] };
    return (await client.sendRequest(ExecuteCommandRequest.type, params)) as Prompt;
  }

  /** The running server. One that was absent or has given up is looked for again. */
  start(): Promise<LanguageClient> {
    return this.next(async (client) => {
      if (client?.needsStop()) return client;
      await this.shutDown(client);
      return this.launch();
    });
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  stop(): Promise<undefined> {
    return this.next((client) => this.shutDown(client));
  }

  /** Starts and stops take turns, so that there is never a second server. */
  private next<T extends LanguageClient | undefined>(
    step: (client: LanguageClient | undefined) => Promise<T>,
  ): Promise<T> {
    const result = this.client.then(step);
    this.client = result.catch((error: unknown) => {
      this.log.error(reasonOf(error));
      return undefined;
    });
    return result;
  }

  private async launch(): Promise<LanguageClient> {
    const command = await findServer();
    this.log.info(`Starting ${command}`);
    const client = new LanguageClient(
      "regraft",
      "Regraft",
      { command },
      {
        documentSelector: SCHEMES.map((scheme) => ({ scheme })),
        initializationOptions: { reviewCommand: "regraft.review" },
        outputChannel: this.log,
      },
    );
    await client.start().catch((error: unknown) => {
      throw new Refusal(`${command} did not start: ${reasonOf(error)}`, SHOW_LOG);
    });
    return client;
  }

  private async shutDown(client: LanguageClient | undefined): Promise<undefined> {
    await client?.dispose().catch((error: unknown) => this.log.warn(reasonOf(error)));
  }
}

function isCancellation(error: unknown): boolean {
  return error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled;
}

async function findServer(): Promise<string> {
  // In an untrusted workspace, VS Code hides the workspace's own value of this setting.
  const configured = vscode.workspace.getConfiguration().get<string>(SETTING);
  const found = await which(configured ? located(configured) : "regraft-lsp", { nothrow: true });
  if (found) return found;
  const cause = configured
    ? `${SETTING} is "${configured}", which is not a program.`
    : "regraft-lsp is not on PATH.";
  throw notFound(`${cause} To install it, run "pipx install <your clone of Regraft>".`);
}

function located(configured: string): string {
  const program = configured.replace(/^~(?=[\\/])/, os.homedir);
  if (path.isAbsolute(program) || path.basename(program) === program) return program;
  const folder = vscode.workspace.workspaceFolders?.[0];
  if (folder && vscode.workspace.isTrusted) return path.join(folder.uri.fsPath, program);
  throw notFound(`${SETTING} is a relative path, which needs a trusted workspace folder.`);
}

function notFound(message: string): Refusal {
  return new Refusal(message, {
    "Open Setting": () => vscode.commands.executeCommand("workbench.action.openSettings", SETTING),
  });
}
