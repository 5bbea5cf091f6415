/** The list of blocks in the side bar. */

import * as vscode from "vscode";
import { hasFailed } from "./protocol";
import type { Review } from "./review";
import { type Row, rowsOf } from "./rows";
import { counted, summary } from "./wording";

const VIEW = "regraft.blocks";
export const OPEN_ROW = "regraft.openRow";

export class Tree implements vscode.TreeDataProvider<Row> {
  private roots: Row[] = [];
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view = vscode.window.createTreeView(VIEW, {
    treeDataProvider: this,
    manageCheckboxStateManually: true,
  });

  show(review: Review | undefined): void {
    const failed = review?.plan.blocks.filter(hasFailed).length ?? 0;
    this.roots = review ? rowsOf(review) : [];
    // Only the first of several changes is sent at once, and a late one would redraw under a click.
    this.changed.fire(undefined);
    this.view.message = review && summary(review.plan);
    this.view.badge = { value: failed, tooltip: `${counted(failed, "block")} to settle` };
  }

  /** The numbers of the blocks, from top to bottom. */
  get order(): number[] {
    return this.rows.flatMap(({ subject }) => (subject.kind === "block" ? subject.index : []));
  }

  /** It shows the view, and waits for its rows. */
  async select(index: number): Promise<void> {
    const row = this.rows.find(
      ({ subject }) => subject.kind === "block" && subject.index === index,
    );
    if (row) await this.view.reveal(row);
  }

  getChildren(row?: Row): Row[] {
    return row ? (row.children ?? []) : this.roots;
  }

  getParent(row: Row): Row | undefined {
    return this.roots.find(({ children }) => children?.some(({ item }) => item.id === row.item.id));
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { Expanded, None } = vscode.TreeItemCollapsibleState;
    const item = new vscode.TreeItem("", row.children ? Expanded : None);
    item.command = { command: OPEN_ROW, title: "Show", arguments: [row.subject] };
    return Object.assign(item, row.item);
  }

  private get rows(): Row[] {
    return this.roots.flatMap((row) => [row, ...(row.children ?? [])]);
  }
}
