/** A VS Code window, used with the keyboard and the mouse. */

import assert from "node:assert/strict";
import type { BrowserContext, Locator, Page } from "playwright-core";
import { becomes, eventually, PATIENCE_MS } from "./polling";
import type { Project } from "./project";

export class Workbench {
  page!: Page;

  constructor(private readonly project: Project) {}

  async open(browser: BrowserContext, address: string): Promise<void> {
    this.page = await browser.newPage();
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.project.root)}`, {
      waitUntil: "commit",
    });
    await this.ready();
  }

  /** Waits until the extension's commands, and so its keys, are known. */
  async ready(): Promise<void> {
    await this.page
      .locator(".explorer-folders-view")
      .waitFor({ state: "attached", timeout: 3 * PATIENCE_MS });
    await this.run("Regraft: Restart Server");
  }

  async run(command: string): Promise<void> {
    await this.pick(`>${command}`, command);
  }

  async openFile(name: string): Promise<void> {
    const base = name.replace(/.*\//, "");
    await this.pick(this.project.path(name), base);
    await this.focusedOn(name);
  }

  async focusedOn(name: string): Promise<void> {
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  /** Types a line at the top of a file. */
  async typeLine(name: string, line: string): Promise<void> {
    await this.openFile(name);
    await this.press("Control+Home");
    await this.page.keyboard.type(`${line}\n`);
  }

  press(keys: string): Promise<void> {
    return this.page.keyboard.press(keys);
  }

  copy(text: string): Promise<void> {
    return this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async paste(reply: string): Promise<void> {
    await this.copy(reply);
    await this.press("Shift+Alt+V");
  }

  async review(reply: string): Promise<void> {
    await this.paste(reply);
    await this.diff.waitFor();
  }

  async accept(): Promise<void> {
    await this.sideBar.getByRole("button", { name: /^Accept/ }).click();
  }

  async accepted(): Promise<void> {
    await this.accept();
    await this.notice(/^Applied/);
  }

  get sideBar(): Locator {
    return this.page.locator(".part.sidebar");
  }

  get diff(): Locator {
    return this.page.locator(".multiDiffEditor");
  }

  /** From the Explorer's badge, since a file that was edited unseen gets its tab a little later. */
  async unsavedFiles(): Promise<number> {
    const explorer = this.page.locator(
      ".activitybar .action-item:has(.codicon-explorer-view-icon)",
    );
    const [count] = await explorer.locator(".badge:visible").allInnerTexts();
    return Number(count ?? 0);
  }

  row(label: string): Locator {
    return this.allRows.filter({ has: this.page.getByText(label, { exact: true }) });
  }

  async tick(label: string): Promise<void> {
    await this.row(label).getByRole("checkbox").click();
    await this.page.mouse.move(0, 0); // or its tooltip covers the next row
  }

  /** Each as `label | description`. */
  rows(): Promise<string[]> {
    return this.allRows.evaluateAll((rows) =>
      rows
        .sort((a, b) => Number(a.dataset.index) - Number(b.dataset.index))
        .map((row) =>
          [".label-name", ".label-description"]
            .map((part) => row.querySelector(part)?.textContent.replaceAll("\u200b", ""))
            .filter(Boolean)
            .join(" | "),
        ),
    );
  }

  /** The visible lines of a file on the right side of the diff. */
  proposed(name: string): Promise<string> {
    return linesOf(
      this.diff.locator(`.editor.modified .monaco-editor[data-uri*="/${name}?after"]`),
    );
  }

  /** The labels at the ends of the diff's lines. */
  marks(): Promise<string[]> {
    return this.diff.locator(".view-line [class*=TextEditorDecorationType]").evaluateAll((marks) =>
      marks
        .map((mark) => getComputedStyle(mark, "::after").content)
        .filter((content) => content !== "none")
        .map((content) => JSON.parse(content) as string),
    );
  }

  /** The visible lines of the focused editor. */
  text(): Promise<string> {
    return linesOf(this.page.locator(".part.editor .monaco-editor.focused"));
  }

  async notice(text: RegExp): Promise<Locator> {
    const message = this.page.locator(".notification-list-item-message", { hasText: text });
    const notice = this.page.locator(".notification-list-item", { has: message });
    await notice.waitFor();
    return notice;
  }

  async answer(button: string | RegExp): Promise<void> {
    await this.page.locator(".monaco-dialog-box").getByRole("button", { name: button }).click();
  }

  /** Saves every buffer, so that the files can be compared byte for byte. */
  async savesAs(expected: Record<string, string | undefined>): Promise<void> {
    const read = (name: string) => [name, this.project.read(name)] as const;
    await eventually(async () => {
      if (await this.unsavedFiles()) await this.run("File: Save All Files");
      assert.equal(await this.unsavedFiles(), 0);
      assert.deepEqual(Object.fromEntries(Object.keys(expected).map(read)), expected);
    });
  }

  /** Leaves no review, editor or notification for the next test. */
  async reset(): Promise<void> {
    await this.press("Escape");
    const discard = this.sideBar.getByRole("button", { name: "Discard" });
    if (await discard.isVisible()) await discard.click();
    await discard.waitFor({ state: "hidden" });
    const tabs = this.page.locator(".tabs-container .tab");
    await this.savesAs({});
    if (await tabs.count()) await this.run("View: Close All Editors");
    await becomes(() => tabs.count(), 0);
    await this.run("Notifications: Clear All Notifications");
  }

  private get allRows(): Locator {
    return this.sideBar.locator(".customview-tree .monaco-list-row");
  }

  /** The quick input fills its list once, and closes when anything else takes the focus. */
  private async pick(query: string, label: string): Promise<void> {
    const input = this.page.locator(".quick-input-widget");
    const entry = input.locator(".label-name", { hasText: exactly(label) }).first();
    const briefly = { timeout: 5000 };
    await eventually(async () => {
      if (await input.isVisible()) await this.press("Escape");
      await this.press("F1");
      await input.locator("input[type=text]").fill(query, briefly);
      await entry.waitFor(briefly);
      // One step in the page, so that a retry never picks twice.
      const wasOpen = await entry.evaluate((element: HTMLElement) => {
        const isOpen = element.checkVisibility();
        if (isOpen) element.click();
        return isOpen;
      });
      assert(wasOpen, `The quick input closed before "${label}" was picked.`);
    });
  }
}

function exactly(text: string): RegExp {
  return new RegExp(`^${text.replace(/[^\w ]/g, "\\$&")}$`);
}

function linesOf(editor: Locator): Promise<string> {
  return editor.locator(".lines-content > .view-lines > .view-line").evaluateAll((lines) =>
    lines
      .sort((a, b) => parseFloat(a.style.top) - parseFloat(b.style.top))
      .map((line) => line.textContent.replaceAll("\u00a0", " "))
      .join("\n"),
  );
}
