/** Starts and asks `regraft-lsp`. */

import * as vscode from "vscode";
import {
  CloseAction,
  type ErrorHandler,
  ExecuteCommandRequest,
  LanguageClient,
  LSPErrorCodes,
  ResponseError,
} from "vscode-languageclient/node";
import { hideGhosts } from "./ghosts";
import { reasonOf } from "./messages";
import { openNotebooks } from "./notebooks";
import { findProgram, installProgram, locateProgram, NoServer } from "./program";
import {
  type Arguments,
  type FileChange,
  type Handshake,
  type Plan,
  type Prompt,
  type PromptArguments,
  PROTOCOL,
  type Reversal,
} from "./protocol";

export const SCHEMES = ["file", "untitled"];

/** A failed start gets one message, from the extension. The client's own three would bury it. */
class Client extends LanguageClient {
  override error(message: string, data?: unknown, show?: boolean | "force"): void {
    super.error(message, data, this.initializeResult ? show : false);
  }
}

export class Server {
  private client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  async preview(args: Arguments, token: vscode.CancellationToken): Promise<Plan> {
    const plan = await this.ask<Plan>("regraft.preview", { ...args, withText: true }, token);
    if (token.isCancellationRequested) throw new vscode.CancellationError();
    return (await openNotebooks(plan)) ? this.preview(args, token) : plan;
  }

  prompt(args: PromptArguments): Promise<Prompt> {
    return this.ask("regraft.prompt", args);
  }

  undo(applied: readonly FileChange[]): Promise<Reversal> {
    const files = applied.map(({ uri, oldUri, before, after }) => ({ uri, oldUri, before, after }));
    return this.ask("regraft.previewUndo", { files });
  }

  /** The running server. One that was absent or has given up is looked for again. */
  start(): Promise<LanguageClient> {
    return this.next(async (client) => (client?.needsStop() ? client : this.replace(client)));
  }

  restart(): Promise<LanguageClient> {
    return this.next((client) => this.replace(client));
  }

  stop(): Promise<undefined> {
    return this.next((client) => this.shutDown(client));
  }

  /** It takes its turn like a start, since the program that it overwrites may be the one running. */
  async install(): Promise<void> {
    await this.next(async (client) => {
      await this.shutDown(client);
      await installProgram(this.context, this.log);
      return undefined;
    });
  }

  private async ask<T>(
    command: string,
    args: object,
    token?: vscode.CancellationToken,
  ): Promise<T> {
    const client = await this.obtain();
    await hideGhosts(client);
    const params = { command, arguments: [args] };
    try {
      return (await client.sendRequest(ExecuteCommandRequest.type, params, token)) as T;
    } catch (error) {
      throw isCancellation(error) ? new vscode.CancellationError() : error;
    }
  }

  /** Without a server, the command waits while the user gets one, and then goes on. */
  private async obtain(): Promise<LanguageClient> {
    try {
      return await this.start();
    } catch (error) {
      if (!(error instanceof NoServer)) throw error;
      const detail =
        "Install sets up the server that came with this extension. " +
        "It needs Python 3.11 or later, and downloads the server's dependencies with pip.";
      const options = { modal: true, detail };
      const answer = await vscode.window.showErrorMessage(
        error.message,
        options,
        "Install",
        "Locate",
      );
      if (!answer) throw new vscode.CancellationError();
      await (answer === "Install" ? this.install() : locateProgram());
      return this.obtain();
    }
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

  private async replace(old: LanguageClient | undefined): Promise<LanguageClient> {
    await this.shutDown(old);
    const command = await findProgram();
    this.log.info(`Starting ${command}`);
    // A program that has never answered is not started again and again.
    let restarting: ErrorHandler | undefined = undefined;
    const client: LanguageClient = new Client(
      "regraft",
      "Regraft",
      { command },
      {
        documentSelector: SCHEMES.map((scheme) => ({ scheme })),
        initializationOptions: { reviewCommand: "regraft.review" },
        initializationFailedHandler: () => false,
        errorHandler: {
          error: (...args) => client.createDefaultErrorHandler().error(...args),
          closed: () => restarting?.closed() ?? { action: CloseAction.DoNotRestart },
        },
        outputChannel: this.log,
      },
    );
    await client.start().catch((error: unknown) => {
      // The reason varies from try to try, and VS Code merges only notices that read the same.
      this.log.error(reasonOf(error));
      throw new NoServer(`${command} did not start as Regraft's server. See "Regraft: Show Log".`);
    });
    const misfit = misfitOf(client);
    if (misfit) {
      await this.shutDown(client);
      throw new NoServer(`${command} ${misfit}`);
    }
    restarting = client.createDefaultErrorHandler();
    return client;
  }

  private async shutDown(client: LanguageClient | undefined): Promise<undefined> {
    await client?.dispose().catch((error: unknown) => this.log.warn(reasonOf(error)));
  }
}

/** Why the server and the extension do not fit, if they do not. */
function misfitOf({ initializeResult }: LanguageClient): string | undefined {
  const handshake = initializeResult?.capabilities.experimental as Handshake | undefined;
  const { protocol, oldestProtocol } = handshake?.regraft ?? { protocol: 1, oldestProtocol: 1 };
  const version = `is version ${initializeResult?.serverInfo?.version ?? "unknown"}`;
  if (protocol < PROTOCOL) return `${version}, too old for this extension. Update the server.`;
  if (oldestProtocol > PROTOCOL)
    return `${version}, too new for this extension. Update the extension.`;
  return undefined;
}

function isCancellation(error: unknown): boolean {
  return error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled;
}
