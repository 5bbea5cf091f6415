import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { it } from "node:test";
import type { CodeServer } from "../harness/codeServer";
import { becomes } from "../harness/polling";
import { block, type Project } from "../harness/project";
import type { Workbench } from "../harness/workbench";

export function server(code: Workbench, project: Project, codeServer: CodeServer): void {
  const reply = block("served.py", "", "a = 1\n");
  const setServer = (program: string) =>
    project.write({ ".vscode/settings.json": JSON.stringify({ "regraft.serverPath": program }) });

  /** Runs the test in a window that has no server, and gives it back afterwards. */
  const withoutServer = (test: (program: string) => Promise<void>) => async () => {
    const program = fs.readlinkSync(codeServer.link);
    fs.rmSync(codeServer.link);
    await code.run("Regraft: Restart Server");
    await code.notice(/regraft-lsp, is not installed/);
    await test(program).finally(() => fs.symlinkSync(program, codeServer.link));
  };

  /** In a folder of its own, since the dialog draws only the first files of a long list. */
  function script(name: string, text: string): string {
    const file = `${name}/${name}-server`;
    project.write({ [file]: text });
    fs.chmodSync(project.path(file), 0o755);
    return project.path(file);
  }

  async function locate(program: string): Promise<void> {
    await code.answer("Locate");
    await code.chooseFile(program);
  }

  it(
    "finds a server that was installed after it, outside its PATH",
    withoutServer(async (program) => {
      await code.paste(reply);
      await code.answer("Cancel");
      const installed = path.join(codeServer.home, ".local/bin/regraft-lsp");
      fs.mkdirSync(path.dirname(installed), { recursive: true });
      fs.symlinkSync(program, installed);
      await code.review(reply);
      fs.rmSync(installed);
    }),
  );

  it(
    "lets the user locate the server, asks again after a wrong pick, and copies the prompt",
    withoutServer(async (program) => {
      project.write({ "waiting.py": "waiting = 1\n" });
      await code.openFile("waiting.py");
      await code.run("Regraft: Copy Prompt for File or Selection");
      await locate(script("wrong", "#!/bin/sh\n"));
      await code.dialog.getByText(/wrong-server did not start/).waitFor();
      await locate(script("right", `#!/bin/sh\nexec "${program}"\n`));
      await code.notice(/^Copied the prompt/);
      assert.match(await code.clipboard(), /waiting = 1/);
    }),
  );

  it("says which side to update when the server does not fit", async () => {
    await code.run("Regraft: Locate Server...");
    await code.chooseFile(script("old", standIn(undefined)));
    await code.notice(/is version 7, too old for this extension\. Update the server/);
    await code.paste(reply);
    await locate(script("new", standIn({ protocol: 9, oldestProtocol: 9 })));
    await code.dialog.getByText(/too new for this extension\. Update the extension/).waitFor();
    await code.answer("Cancel");
  });

  it("installs the server that it came with, and goes on with the review", async () => {
    await code.run("Regraft: Locate Server...");
    await code.chooseFile(script("gone", "#!/bin/sh\n"));
    await code.notice(/gone-server did not start as Regraft's server\. See "Regraft: Show Log"\.$/);
    const others = code.page.locator(".notification-toast", { hasNotText: "gone-server" });
    assert.deepEqual(await others.allInnerTexts(), []);
    fs.rmSync(project.path("gone/gone-server"));
    await code.paste(block("installed.py", "", "a = 1\n"));
    await code.answer("Install");
    await becomes(() => code.proposed("installed.py"), "a = 1\n");
    await code.accepted();
    await code.savesAs({ "installed.py": "a = 1\n" });
  });

  it("runs a workspace's own server only once it is trusted", async () => {
    project.write({ "own-server": '#!/bin/sh\ntouch "$0.ran"\nexec regraft-lsp\n' });
    fs.chmodSync(project.path("own-server"), 0o755);
    setServer(project.path("own-server"));
    await code.page.reload({ waitUntil: "commit" });
    await code.ready();
    await code.review(reply);
    assert(!project.has("own-server.ran"));
    await code.reset();

    await code.run("Workspaces: Manage Workspace Trust");
    await code.page
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    await becomes(() => project.has("own-server.ran"), true);

    setServer("./absent");
    await code.notice(/"\.\/absent", which is not a program/);
    fs.rmSync(project.path("own-server.ran"));
    setServer("./own-server");
    await becomes(() => project.has("own-server.ran"), true);
    await code.reset();
    await code.review(reply);
  });
}

/** A program that only shakes hands. */
function standIn(regraft: object | undefined): string {
  const result = {
    capabilities: { experimental: { regraft } },
    serverInfo: { name: "", version: "7" },
  };
  return `#!/usr/bin/env node
const rpc = require(${JSON.stringify(require.resolve("vscode-jsonrpc/node"))});
const connection = rpc.createMessageConnection(process.stdin, process.stdout);
connection.onRequest((method) => (method === "initialize" ? ${JSON.stringify(result)} : null));
connection.listen();
`;
}
