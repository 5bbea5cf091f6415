import assert from "node:assert/strict";
import * as fs from "node:fs";
import { it } from "node:test";
import { becomes } from "../harness/polling";
import { block, type Project } from "../harness/project";
import type { Workbench } from "../harness/workbench";

export function server(code: Workbench, project: Project): void {
  const reply = block("served.py", "", "a = 1\n");
  const setServer = (program: string) =>
    project.write({ ".vscode/settings.json": JSON.stringify({ "regraft.serverPath": program }) });

  it("runs a workspace's own server only once it is trusted, and says how to install one", async () => {
    project.write({ "own-server": '#!/bin/sh\ntouch "$0.ran"\nexec regraft-lsp\n' });
    fs.chmodSync(project.path("own-server"), 0o755);
    setServer(project.path("own-server"));
    await code.page.reload();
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
    await code.notice(/"\.\/absent", which is not a program.*pipx install/);
    fs.rmSync(project.path("own-server.ran"));
    setServer("./own-server");
    await becomes(() => project.has("own-server.ran"), true);
    await code.reset();
    await code.review(reply);
  });
}
