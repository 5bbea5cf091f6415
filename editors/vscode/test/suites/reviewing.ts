import assert from "node:assert/strict";
import { it } from "node:test";
import { becomes, eventually } from "../harness/polling";
import { block, type Project, twins } from "../harness/project";
import type { Workbench } from "../harness/workbench";

const ambiguous = (file: string) => block(file, "    return 1\n", "    return 2\n");

export function reviewing(code: Workbench, project: Project): void {
  it("switches blocks and files off and on, and the diff follows", async () => {
    project.write({ "on.py": "a = 1\nb = 1\n", "off.py": "c = 1\n" });
    const edits = block("on.py", "a = 1\n", "a = 2\n") + block("on.py", "b = 1\n", "b = 2\n");
    await code.review(edits + block("off.py", "c = 1\n", "c = 2\n"));
    await code.row("on.py").waitFor();
    await code.tick("1. Line 1");
    await becomes(() => code.proposed("on.py"), "a = 1\nb = 2\n");
    await code.tick("off.py");
    await code.page.getByRole("tab", { name: "Regraft Preview (1 file)" }).waitFor();
    await becomes(
      () => code.rows(),
      ["on.py", "1. Line 1 | off", "2. Line 2 | exact", "off.py", "3. Line 1 | off"],
    );
    await code.tick("off.py");
    await becomes(() => code.proposed("off.py"), "c = 2\n");
    await code.accepted();
    await code.savesAs({ "on.py": "a = 1\nb = 2\n", "off.py": "c = 2\n" });
  });

  it("jumps to a far block and switches it off from the keyboard", async () => {
    const lines = (name: string) =>
      Array.from({ length: 80 }, (_, at) => `${name}${at} = 0\n`).join("");
    project.write({ "long.py": "top = 1\nmiddle = 1\nbottom = 1\n" });
    const grow = block("long.py", "top = 1\n", `top = 1\n${lines("x")}`);
    await code.review(grow + block("long.py", "bottom = 1\n", "bottom = 2\n"));
    await eventually(async () => assert.match(await code.proposed("long.py"), /^x0 = 0$/m));
    await code.goTo("2. Line 3", "Alt+K");
    await eventually(async () => assert.match(await code.proposed("long.py"), /bottom = 2/));
    await code.goTo("1. Line 1");
    await eventually(async () => assert.match(await code.proposed("long.py"), /^x0 = 0$/m));
    await code.press("Alt+X");
    await becomes(() => code.proposed("long.py"), "top = 1\nmiddle = 1\nbottom = 2\n");
  });

  it("chooses among the places of an ambiguous block", async () => {
    project.write({ "twins.py": twins(1, 1) });
    await code.paste(ambiguous("twins.py"));
    await becomes(
      () => code.rows(),
      [
        "twins.py",
        "1. Fits 2 places | choose one",
        "Apply in first | line 2",
        "Apply in second | line 6",
        "Point at the place...",
      ],
    );
    await code.click(code.row("Apply in first"));
    await eventually(async () =>
      assert.match(await code.proposed("twins.py"), /first\(\):\n +return 2/),
    );
    await code.click(code.row("Apply in second"));
    await eventually(async () =>
      assert.match(await code.proposed("twins.py"), /second\(\):\n +return 2/),
    );
    await code.accepted();
    await code.savesAs({ "twins.py": twins(1, 2) });
  });

  it("forgets a choice when an edit changes the candidates", async () => {
    project.write({ "shifting.py": twins(1, 1) });
    await code.paste(ambiguous("shifting.py"));
    await code.row("shifting.py").waitFor();
    await code.click(code.row("Apply in first"));
    await code.diff.waitFor();
    project.write({ "shifting.py": `def zeroth():\n    return 1\n\n\n${twins(1, 1)}` });
    await code.accept();
    await code.notice(/nothing was applied/);
    await becomes(async () => (await code.rows())[1], "1. Fits 3 places | choose one");
    assert.equal(await code.unsavedFiles(), 0);
  });

  it("takes the model's version of a conflict only when that is chosen", async () => {
    const pay = (rate: number) =>
      `def pay(order):\n    total = order.sum()\n    fee = total * ${rate}\n` +
      "    log(order, fee)\n    return total + fee\n";
    project.write({ "fee.py": pay(3) });
    await code.paste(block("fee.py", pay(2), pay(5)));
    await becomes(async () => (await code.rows())[1], "1. pay | conflict");
    await code.accept();
    await code.notice(/^Nothing was applied/);
    await code.click(code.sideBar.getByText(/^Take the model's version/));
    await becomes(() => code.proposed("fee.py"), pay(5));
    await code.accepted();
    await code.savesAs({ "fee.py": pay(5) });
  });

  it("overwrites an existing file only when that is chosen", async () => {
    project.write({ "there.py": "old = 1\n" });
    await code.paste(block("there.py", "", "new = 1\n"));
    await code.row("1. File exists").waitFor();
    await code.accept();
    await code.notice(/^Nothing was applied/);
    await code.click(code.sideBar.getByText(/^Overwrite/));
    await becomes(() => code.proposed("there.py"), "new = 1\n");
    await code.accepted();
    await code.savesAs({ "there.py": "new = 1\n" });
  });

  it("explains a failure, copies its repair prompt, and asks before applying the rest", async () => {
    project.write({ "part.py": "a = 1\n" });
    await code.review(
      block("part.py", "a = 1\n", "a = 2\n") + block("part.py", "invented(call)\n", "other()\n"),
    );
    await code.click(code.row("2. Not found"));
    await eventually(async () =>
      assert.match(await code.text(), /^Block 2: not found.*invented\(call\)/s),
    );
    await code.sideBar.getByRole("button", { name: "Copy Repair Prompt" }).click();
    await code.notice(/on the clipboard/);
    const prompt = await code.clipboard();
    assert.match(prompt, /part\.py/);
    assert.doesNotMatch(prompt, /a = 2/);

    await code.accept();
    await code.answer("Cancel");
    await code.savesAs({ "part.py": "a = 1\n" });
    await code.accept();
    await code.answer("Apply 1 block");
    await code.notice(/^Applied 1 block to 1 file/);
    await code.savesAs({ "part.py": "a = 2\n" });
  });

  it("shows a new syntax error in the list and in the diff, and still applies", async () => {
    project.write({ "broken.py": "a = 1\nb = 1\n" });
    await code.review(block("broken.py", "b = 1\n", "b = 1\nc = = 2\n"));
    const problem = code.row("New problem, line 3");
    await code.click(problem);
    await code.page.getByText("Ln 3, Col 1").waitFor();
    const message = await problem.locator(".label-description").innerText();
    await becomes(async () => new Set(await code.marks()), new Set(["block 1: exact", message]));
    await code.accepted();
    await code.savesAs({ "broken.py": "a = 1\nb = 1\nc = = 2\n" });
  });

  it("shows icon and link syntax from a reply as text", async () => {
    const name = "$(bug)[x](command:y).txt";
    await code.review(`*** Begin Patch\n*** Add File: ${name}\n+a = 1\n*** End Patch\n`);
    await becomes(async () => (await code.rows())[0], `${name} | new file`);
    await code.accepted();
    await code.type("b");
    await code.run("Regraft: Undo Last Accepted Edit");
    const notice = await code.notice(/is not deleted/);
    assert((await notice.innerText()).replaceAll("\u200b", "").includes(name));
    assert.equal(await notice.locator(".notification-list-item-message a").count(), 0);
  });
}
