/** The arguments and the results of the server's commands, as docs/protocol.md gives them. */

import type { Range, WorkspaceEdit } from "vscode-languageclient";

export interface Arguments {
  text?: string;
  replyUri?: string;
  uri?: string;
  skip?: number[];
  choices?: Record<number, number>;
  planId?: string;
}

export interface Plan {
  ok: boolean;
  reason: string | null;
  message: string;
  planId: string;
  edit: WorkspaceEdit | null;
  partialEdit: WorkspaceEdit | null;
  blocks: Block[];
  files: FileChange[];
  problems: Problem[];
  repairPrompt: string | null;
}

export interface Block {
  index: number;
  status: string;
  message: string;
  uri: string | null;
  ranges: Range[];
  replyRange: Range;
  symbol: string | null;
  matcher: string | null;
  similarity: number | null;
  notes: string[];
  needsReview: boolean;
  candidates: Candidate[];
}

export interface Candidate {
  label: string;
  uri: string;
  range: Range;
  symbol: string | null;
}

export interface FileChange {
  uri: string;
  operation: "edit" | "create" | "rename" | "delete";
  oldUri: string | null;
  blocks: number[];
  before: string | null;
  after: string | null;
}

export interface Problem {
  uri: string;
  range: Range;
  message: string;
}

export interface PromptArguments {
  uri: string;
  range?: Range;
  model?: string;
  format?: string;
}

export interface Prompt {
  text: string;
  subject: string;
}

export function hasFailed(block: Block): boolean {
  return !["resolved", "already_applied", "no_change", "skipped"].includes(block.status);
}

export function isStale(plan: Plan): boolean {
  return plan.reason === "stale_plan";
}

export function resolvedBlocks(plan: Plan): Block[] {
  return plan.blocks.filter((block) => block.status === "resolved");
}

/** The change to the file that has this name, before or after the edit. */
export function changeTo(plan: Plan, uri: string | null): FileChange | undefined {
  return plan.files.find((file) => file.uri === uri || (uri !== null && file.oldUri === uri));
}
