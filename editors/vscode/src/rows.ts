/**
 * A review as rows of a tree: files, and under each its blocks, their candidates and its problems.
 *
 * Candidates follow their block and are not its children: while VS Code expands a third level, it
 * can lose rows of the second.
 */

import * as path from "node:path";
import * as vscode from "vscode";
import { nameOf } from "./files";
import {
  type Block,
  type Candidate,
  changeTo,
  type FileChange,
  hasFailed,
  type Problem,
} from "./protocol";
import type { Review } from "./review";
import { capitalized, details, plain, verdict } from "./wording";

export type Subject =
  | { kind: "file"; blocks: number[] }
  | { kind: "block"; index: number }
  | { kind: "candidate"; index: number; candidate: number }
  | { kind: "problem"; problem: Problem };

export interface Row {
  subject: Subject;
  item: Partial<vscode.TreeItem>;
  children?: Row[];
}

export function rowsOf(review: Review): Row[] {
  const groups = new Map<string | null, Block[]>();
  for (const block of review.plan.blocks) {
    const uri = changeTo(review.plan, block.uri)?.uri ?? block.uri;
    groups.set(uri, [...(groups.get(uri) ?? []), block]);
  }
  return [...groups].flatMap(([uri, blocks]) =>
    uri === null
      ? blocks.flatMap((block) => blockRows(review, block))
      : fileRow(review, uri, blocks),
  );
}

function fileRow(review: Review, uri: string, blocks: Block[]): Row {
  const name = nameOf(uri);
  const folder = path.dirname(name);
  const problems = review.plan.problems.filter((problem) => problem.uri === uri);
  return {
    subject: { kind: "file", blocks: blocks.map(({ index }) => index) },
    item: {
      id: uri,
      label: plain(path.basename(name)),
      description: joined(folder !== "." && folder, operation(changeTo(review.plan, uri))),
      tooltip: plain(name),
      resourceUri: vscode.Uri.parse(uri),
      iconPath: vscode.ThemeIcon.File,
      checkboxState: checkbox(blocks),
    },
    children: [...blocks.flatMap((block) => blockRows(review, block)), ...problems.map(problemRow)],
  };
}

function operation(change: FileChange | undefined): string | undefined {
  if (change?.oldUri) return `renamed from ${nameOf(change.oldUri)}`;
  return (
    change && { create: "new file", delete: "deleted", edit: "", rename: "" }[change.operation]
  );
}

function blockRows(review: Review, block: Block): Row[] {
  const candidates = block.candidates.map((one, at) => candidateRow(review, block, one, at + 1));
  return [blockRow(review, block), ...candidates];
}

function blockRow(review: Review, block: Block): Row {
  const isOff = block.status === "skipped";
  const shown = isOff ? review.attempt(block) : block;
  const start = shown.matcher ? shown.ranges[0]?.start : undefined;
  const place = shown.symbol ?? (start && `Line ${start.line + 1}`);
  const title = place ?? (hasFailed(shown) ? capitalized(verdict(shown)) : shown.message);
  const outcome = hasFailed(block) && !place ? block.message : verdict(block);
  return {
    subject: { kind: "block", index: block.index },
    item: {
      id: `block ${block.index}`,
      label: plain(`${block.index}. ${title}`),
      description: joined(block.status === "ambiguous" ? "choose one" : outcome, ...block.notes),
      tooltip: plain(details(block)),
      iconPath: blockIcon(block),
      checkboxState: checkbox([block]),
      contextValue: "block",
    },
  };
}

function blockIcon(block: Block): vscode.ThemeIcon {
  if (block.status === "skipped") return icon("circle-slash", "disabledForeground");
  if (hasFailed(block)) {
    return icon(block.candidates.length ? "question" : "error", "problemsErrorIcon.foreground");
  }
  if (block.status !== "resolved") return icon("check-all", "disabledForeground");
  if (block.needsReview) return icon("warning", "problemsWarningIcon.foreground");
  return icon("pass", "testing.iconPassed");
}

function candidateRow(review: Review, block: Block, candidate: Candidate, number: number): Row {
  const isChosen = review.choices[block.index] === number;
  // The places of an ambiguous block differ in their symbol, which the server's label has last.
  const isPlace = review.attempt(block).status === "ambiguous";
  const line = `line ${candidate.range.start.line + 1}`;
  const place = candidate.symbol ? `Apply in ${candidate.symbol}` : `Apply at ${line}`;
  const elsewhere = candidate.uri !== block.uri && nameOf(candidate.uri);
  return {
    subject: { kind: "candidate", index: block.index, candidate: number },
    item: {
      id: `block ${block.index} candidate ${number}`,
      label: plain(isPlace ? place : candidate.label),
      description: isPlace && joined(candidate.symbol !== null && line, elsewhere),
      tooltip: plain(`${isChosen ? "Chosen" : "Click to choose"}: ${candidate.label}`),
      iconPath: isChosen ? icon("pass-filled", "testing.iconPassed") : icon("circle-large"),
    },
  };
}

function problemRow(problem: Problem, at: number): Row {
  return {
    subject: { kind: "problem", problem },
    item: {
      id: `problem ${at} ${problem.uri}`,
      label: `New problem, line ${problem.range.start.line + 1}`,
      description: plain(problem.message),
      tooltip: plain(problem.message),
      iconPath: icon("bug", "problemsErrorIcon.foreground"),
    },
  };
}

function checkbox(blocks: Block[]): vscode.TreeItemCheckboxState {
  const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
  return blocks.some(({ status }) => status !== "skipped") ? Checked : Unchecked;
}

function icon(name: string, color?: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(name, color ? new vscode.ThemeColor(color) : undefined);
}

function joined(...parts: (string | false | undefined)[]): string {
  return plain(parts.filter(Boolean).join(" · "));
}
