/** Everything that a review puts on the screen: the list, the diff and its marks. */

import * as vscode from "vscode";
import { Diff, type Place, placeOf } from "./diff";
import { Marks } from "./marks";
import { reporting } from "./messages";
import { pageNamed, Pages, SCHEME } from "./pages";
import { type Block, hasFailed } from "./protocol";
import type { Review } from "./review";
import { Tree } from "./tree";
import { explanation } from "./wording";

export class Screen {
  readonly tree = new Tree();
  private readonly pages = new Pages();
  private readonly diff = new Diff(this.pages);
  private readonly marks = new Marks();
  private review: Review | undefined;
  private readonly subscriptions = vscode.Disposable.from(
    this.tree.view,
    this.marks,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this.pages),
    vscode.window.onDidChangeVisibleTextEditors(() => {
      this.mark();
      this.diff.scroll();
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme === SCHEME) this.mark();
    }),
    vscode.window.tabGroups.onDidChangeTabs(() => void reporting(() => this.followTabs())),
    vscode.window.tabGroups.onDidChangeTabGroups(() => void reporting(() => this.followTabs())),
  );

  async open(review: Review): Promise<void> {
    await this.diff.close();
    // Drawn before it is shown: VS Code drops a change that comes while the view first loads.
    await this.draw(review);
    await setContext("reviewing", true);
    await this.tree.select(1);
    const failed = review.plan.blocks.find(hasFailed);
    await (failed && !review.plan.files.length ? this.explain(review, failed) : this.diff.show());
  }

  /** It takes no focus, since the user may be typing. */
  async draw(review: Review): Promise<void> {
    this.review = review;
    this.tree.show(review);
    this.diff.update(review.plan);
    this.mark();
    await setContext("repairable", review.plan.repairPrompt !== null);
    await this.followTabs();
  }

  showDiff(place?: Place): Promise<void> {
    return this.diff.show(place);
  }

  /** A block that changes nothing has no place in the diff, and is explained instead. */
  showBlock(review: Review, block: Block): Promise<void> {
    if (block.status !== "resolved" && block.status !== "skipped")
      return this.explain(review, block);
    return this.diff.show(
      placeOf(review.plan, block.ranges.length ? block : review.attempt(block)),
    );
  }

  async explain(review: Review, block: Block): Promise<void> {
    const page = pageNamed(`Block ${block.index}`);
    this.pages.write(page, explanation(block, review.reply.text));
    await vscode.window.showTextDocument(page, { preview: true });
  }

  async close(): Promise<void> {
    this.review = undefined;
    this.tree.show(undefined);
    await setContext("reviewing", false);
    await setContext("repairable", false);
    await this.diff.close();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private mark(): void {
    if (this.review) this.marks.draw(this.review.plan);
  }

  private async followTabs(): Promise<void> {
    await setContext("diffActive", this.diff.isActive);
    if (this.review && this.diff.isActive && this.diff.isOutdated) await this.diff.show();
  }
}

async function setContext(key: string, value: boolean): Promise<void> {
  await vscode.commands.executeCommand("setContext", `regraft.${key}`, value);
}
