import assert from "node:assert/strict";
import { it } from "node:test";
import { eventually } from "../harness/polling";
import type { Project } from "../harness/project";
import type { Workbench } from "../harness/workbench";

const TITLE = "Copy Prompt for File or Selection";

export function prompts(code: Workbench, project: Project): void {
  it("copies a prompt for the file, with its unsaved text", async () => {
    project.write({ "src/asked.py": "a = 1\n" });
    await code.typeLine("src/asked.py", "unsaved = 0");
    await code.run(`Regraft: ${TITLE}`);
    await code.notice(/^Copied the prompt for src\/asked\.py\./);
    const prompt = await code.clipboard();
    assert.match(prompt, /<<<<<<< SEARCH.*\n## src\/asked\.py\n.*\nunsaved = 0\na = 1\n/s);
    assert.equal(project.read("src/asked.py"), "a = 1\n");
  });

  it("copies a prompt for the selected lines, from the context menu", async () => {
    project.write({ "lines.py": "a = 1\nb = 2\nc = 3\n" });
    await code.typeLine("lines.py", "unsaved = 0");
    for (const keys of ["ArrowRight", "Shift+ArrowDown", "Shift+F10"]) await code.press(keys);
    const item = code.page.getByRole("menuitem", { name: TITLE });
    await item.hover();
    await code.press("Enter");
    await code.notice(/^Copied the prompt for lines 2 to 3 of lines\.py\./);
    assert.match(await code.clipboard(), /```py\na = 1\nb = 2\n```/);
  });

  it("asks in a prompt for the format of the settings", async () => {
    project.write({ "styled.py": "a = 1\n" });
    await code.openFile("styled.py");
    // Nothing shows when VS Code has read the settings, so the command is repeated.
    async function asksFor(format: RegExp, settings: object): Promise<void> {
      project.write({ ".vscode/settings.json": JSON.stringify(settings) });
      await eventually(async () => {
        await code.run(`Regraft: ${TITLE}`);
        assert.match(await code.clipboard(), format);
      });
    }
    await asksFor(/\*\*\* Begin Patch/, { "regraft.model": "gpt-5" });
    await asksFor(/^1:\w+\|a = 1$/m, { "regraft.model": "gpt-5", "regraft.format": "hashline" });
    await asksFor(/<<<<<<< SEARCH/, {});
  });
}
