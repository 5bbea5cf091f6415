import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

/** Long enough for a busy machine. Only a failing test waits it out. */
export const PATIENCE_MS = 60_000;

/** Repeats a check until it stops throwing. */
export async function eventually<T>(
  check: () => T | Promise<T>,
  patience = PATIENCE_MS,
): Promise<T> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}

export function becomes<T>(read: () => T | Promise<T>, expected: T): Promise<void> {
  return eventually(async () => assert.deepEqual(await read(), expected));
}
