import assert from "node:assert/strict";
import { it } from "node:test";
import { becomes } from "../harness/polling";
import { block, type Project } from "../harness/project";
import type { Workbench } from "../harness/workbench";

export function replies(code: Workbench, project: Project): void {
  async function openReply(name: string): Promise<void> {
    const edits =
      block(`${name}.py`, "a = 1\n", "a = 2\n") + block(`${name}.py`, "b = 1\n", "b = 2\n");
    project.write({ [`${name}.py`]: "a = 1\nb = 1\n", [`${name}.md`]: edits });
    await code.openFile(`${name}.md`);
  }

  it("takes the reply from the active editor, and discards it", async () => {
    await openReply("whole");
    await code.run("Regraft: Review Reply in Active Editor");
    await becomes(() => code.proposed("whole.py"), "a = 2\nb = 2\n");
    await code.page.locator(".editor-actions").getByRole("button", { name: "Discard" }).click();
    await code.diff.waitFor({ state: "hidden" });
    await code.savesAs({ "whole.py": "a = 1\nb = 1\n" });
  });

  it("takes the reply from the selection", async () => {
    await openReply("selected");
    for (let line = 0; line < 6; line++) await code.press("Shift+ArrowDown");
    await code.run("Regraft: Review Reply in Selection");
    await becomes(() => code.proposed("selected.py"), "a = 2\nb = 1\n");
  });

  it("reviews one block from its code lens", async () => {
    await openReply("lens");
    await code.page
      .locator(".codelens-decoration a", { hasText: /lens\.py/ })
      .last()
      .click();
    await becomes(() => code.proposed("lens.py"), "a = 1\nb = 2\n");
    await code.tick("1. Left out on request.");
    await becomes(() => code.proposed("lens.py"), "a = 2\nb = 2\n");
  });

  it("takes the clipboard from the code action on a source file", async () => {
    project.write({ "action.py": "a = 1\n" });
    await code.openFile("action.py");
    await code.copy(block("", "a = 1\n", "a = 2\n"));
    await code.press("Control+Period");
    await code.page
      .locator(".action-widget")
      .getByText(/Apply AI edit/)
      .waitFor();
    await code.press("Enter");
    await becomes(() => code.proposed("action.py"), "a = 2\n");
  });

  it("says so when the clipboard holds no edits", async () => {
    await code.paste("Sorry, I cannot help with that.");
    await code.notice(/holds no edits/);
    assert.equal(await code.diff.count(), 0);
  });
}
