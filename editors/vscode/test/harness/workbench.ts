/** A VS Code window, used with the keyboard and the mouse. */

import assert from "node:assert/strict";
import type { BrowserContext, Locator, Page } from "playwright-core";
import { KEYS } from "./codeServer";
import { becomes, eventually } from "./polling";
import type { Project } from "./project";

/** The text of each file, or undefined for one that must not exist. */
type Expected = Record<string, string | undefined>;

const ONE_DIFF = ".editor-instance > .monaco-diff-editor";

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
    await this.page.locator(".explorer-folders-view").waitFor({ state: "attached" });
    await this.run("Regraft: Restart Server");
  }

  async run(command: string): Promise<void> {
    await this.pick(`>${command}`, command);
  }

  async openFile(name: string): Promise<void> {
    await this.goToFile(name);
    await this.focusedOn(name);
  }

  goToFile(name: string): Promise<void> {
    return this.pick(this.project.path(name), name.replace(/.*\//, ""));
  }

  /** Answers the dialog that asks for a file. It first fills in a folder, and lists it. */
  async chooseFile(file: string): Promise<void> {
    const input = this.quickInput.locator("input[type=text]");
    await this.quickInput.getByText("..", { exact: true }).waitFor();
    await input.fill(file);
    const name = file.replace(/.*\//, "");
    await this.quickInput.getByText(name, { exact: true }).waitFor();
    await input.press("Enter");
  }

  async focusedOn(name: string): Promise<void> {
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  /** Types a line at the top of a file. */
  async typeLine(name: string, line: string): Promise<void> {
    await this.openFile(name);
    await this.press("Control+Home");
    await this.type(`${line}\n`);
  }

  type(text: string): Promise<void> {
    return this.page.keyboard.type(text);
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
    await this.inReview();
  }

  /**
   * Waits until the keys of a review reach one of its editors, or its list. The focus stays in the
   * list if VS Code opens the diff before it has drawn a file.
   */
  async inReview(): Promise<void> {
    await this.page
      .locator(".editor-group-container:focus-within .editor-actions [aria-label^=Accept]")
      .or(this.sideBar.locator(".customview-tree:focus-within"))
      .waitFor();
  }

  /** Waits for a page of the review, such as an explanation. */
  async shows(text: RegExp): Promise<void> {
    await eventually(async () => assert.match(await this.text(), text));
    await this.inReview();
  }

  async acceptedByKey(): Promise<void> {
    await this.inReview();
    await this.press("Control+Enter");
    await this.notice(/^Applied/);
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

  get quickInput(): Locator {
    return this.page.locator(".quick-input-widget");
  }

  get dialog(): Locator {
    return this.page.locator(".monaco-dialog-box");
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

  row(label: string | RegExp): Locator {
    return this.allRows.filter({ has: this.page.getByText(label, { exact: true }) });
  }

  /** It clicks the place, not the element, which a redrawn list may have given to another row. */
  async click(target: Locator): Promise<void> {
    await target.hover();
    const { x, y, width, height } = await eventually(async () => {
      const box = await target.boundingBox();
      assert(box, "The target is not shown.");
      assert.deepEqual(await target.boundingBox(), box);
      return box;
    });
    await this.page.mouse.click(x + width / 2, y + height / 2);
    await this.page.mouse.move(0, 0); // or its tooltip covers the next row
  }

  tick(label: string): Promise<void> {
    return this.click(this.row(label).getByRole("checkbox"));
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

  /** Presses a key, and waits until the list has selected a row. */
  async goTo(label: string | RegExp, keys = "Alt+J"): Promise<void> {
    await this.press(keys);
    await this.atRow(label);
  }

  async atRow(label: string | RegExp): Promise<void> {
    await this.row(label).and(this.page.locator(".selected")).waitFor();
  }

  /** The visible lines on the right of the diff of one file, whose tab must be active. */
  async compared(tab: string): Promise<string> {
    assert.equal(await this.page.locator(".tab.active .label-name").textContent(), tab);
    return linesOf(this.page.locator(`${ONE_DIFF} .editor.modified`));
  }

  comparedWith(): Promise<string> {
    return linesOf(this.page.locator(`${ONE_DIFF} .editor.original`));
  }

  /** The visible lines of a file on the right side of the diff, which may keep spare editors of it. */
  proposed(name: string): Promise<string> {
    const editors = `.editor.modified .monaco-editor[data-uri*="/${name}?after"]:visible`;
    return linesOf(this.diff.locator(editors).first());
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

  /** From the list of notifications, since a toast goes away by itself. */
  async pressInNotice(text: string, button: string): Promise<void> {
    await this.press(KEYS.notices);
    const listed = this.page.locator(".notifications-center .notification-list-item", {
      hasText: text,
    });
    await listed.getByRole("button", { name: button }).click();
  }

  async answer(button: string | RegExp): Promise<void> {
    await this.dialog.getByRole("button", { name: button }).press("Enter");
  }

  /** Saves every buffer, so that the files can be compared byte for byte. */
  async savesAs(expected: Expected): Promise<void> {
    await eventually(async () => {
      if (await this.unsavedFiles()) await this.press(KEYS.saveAll);
      await this.compareSaved(expected);
    });
  }

  /** The files are so on disk, with no help from the user. */
  isSavedAs(expected: Expected): Promise<void> {
    return eventually(() => this.compareSaved(expected));
  }

  /** Leaves no review, editor or notification for the next test. */
  async reset(): Promise<void> {
    await this.press("Escape");
    await this.press(KEYS.tidy);
    const leftovers = this.page.locator(
      ".tabs-container .tab, .notification-toast, .customview-tree:visible",
    );
    await becomes(() => leftovers.count(), 0);
  }

  private async compareSaved(expected: Expected): Promise<void> {
    const read = (name: string) => [name, this.project.read(name)] as const;
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map(read)), expected);
    assert.equal(await this.unsavedFiles(), 0);
  }

  private get allRows(): Locator {
    return this.sideBar.locator(".customview-tree .monaco-list-row");
  }

  /** The quick input closes when anything else takes the focus, and is then opened again. */
  private async pick(query: string, label: string): Promise<void> {
    await eventually(async () => {
      if (!(await this.quickInput.isVisible()))
        await this.press(query.startsWith(">") ? "F1" : "Control+P");
      // One step in the page, so that a retry never picks twice.
      const isPicked = await this.quickInput.evaluateAll(pickIn, { query, label });
      assert(isPicked, `The quick input does not offer "${label}".`);
    });
  }
}

function pickIn([widget]: HTMLElement[], { query, label }: { query: string; label: string }) {
  const input = widget?.querySelector<HTMLInputElement>("input[type=text]");
  if (!widget?.checkVisibility() || !input) return false;
  const entries = [...widget.querySelectorAll<HTMLElement>(".label-name")];
  const isAsked = input.value.trim() === query;
  const entry = isAsked && entries.find((one) => one.textContent === label);
  if (entry) entry.click();
  else if (!isAsked || query.startsWith(">")) {
    // Commands are listed afresh only when the query changes, and this one may have come later.
    input.value = input.value === query ? `${query} ` : query;
    input.dispatchEvent(new Event("input"));
  }
  return Boolean(entry);
}

function linesOf(editor: Locator): Promise<string> {
  return editor.locator(".lines-content > .view-lines > .view-line").evaluateAll((lines) =>
    lines
      .sort((a, b) => parseFloat(a.style.top) - parseFloat(b.style.top))
      .map((line) => line.textContent.replaceAll("\u00a0", " "))
      .join("\n"),
  );
}
