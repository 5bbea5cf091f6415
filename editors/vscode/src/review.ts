/** A reply under review: what the user has switched off and chosen, and the plan that follows. */

import { isDeepStrictEqual } from "node:util";
import { type Arguments, type Block, isStale, type Plan } from "./protocol";
import type { Reply } from "./replies";

type Preview = (args: Arguments) => Promise<Plan>;
type Choices = Readonly<Record<number, number>>;

export class Review {
  /** Whether a file has changed, and the plan with it, since the user was last told so. */
  isRedrawn = false;
  choices: Choices = {};
  private readonly attempts = new Map<number, Block>();

  static async of(reply: Reply, preview: Preview): Promise<Review> {
    const plan = await preview(reply);
    if (!isStale(plan)) return new Review(reply, preview, plan);
    // The numbers in `skip` may mean other blocks by now.
    const review = await Review.of({ ...reply, planId: undefined, skip: undefined }, preview);
    review.isRedrawn = Boolean(reply.skip?.length);
    return review;
  }

  private constructor(
    readonly reply: Reply,
    private readonly preview: Preview,
    public plan: Plan,
  ) {
    this.adopt(plan, {});
  }

  block(index: number): Block {
    const block = this.plan.blocks[index - 1];
    if (!block) throw new RangeError(`The reply has no block ${index}.`);
    return block;
  }

  /** A block as it was before the user switched it off or settled it. */
  attempt(block: Block): Block {
    return this.attempts.get(block.index) ?? block;
  }

  /** The files whose text the plan depends on. */
  get targets(): string[] {
    const { blocks, files } = this.plan;
    return [
      ...blocks.flatMap((block) => [block.uri, ...block.candidates.map(({ uri }) => uri)]),
      ...files.map((file) => file.oldUri),
    ].filter((uri) => uri !== null);
  }

  switch(indexes: number[], on: boolean): Promise<void> {
    const others = this.skip.filter((index) => !indexes.includes(index));
    return this.replan(on ? others : [...others, ...indexes], this.choices);
  }

  choose(index: number, candidate: number): Promise<void> {
    const skip = this.skip.filter((skipped) => skipped !== index);
    return this.replan(skip, { ...this.choices, [index]: candidate });
  }

  refresh(): Promise<void> {
    return this.replan(this.skip, this.choices);
  }

  private get skip(): number[] {
    return this.plan.blocks.filter(({ status }) => status === "skipped").map(({ index }) => index);
  }

  private async replan(skip: number[], choices: Choices): Promise<void> {
    const ask = (more: Arguments) => this.preview({ ...this.reply, skip, ...more });
    let plan = await ask({ choices, planId: this.plan.planId });
    while (isStale(plan)) {
      this.isRedrawn = true;
      const fresh = await ask({ planId: undefined });
      choices = this.stillOffered(choices, fresh);
      plan = Object.keys(choices).length ? await ask({ choices, planId: fresh.planId }) : fresh;
    }
    this.adopt(plan, choices);
  }

  /** A candidate's number means the same place only while the whole list is the same. */
  private stillOffered(choices: Choices, fresh: Plan): Choices {
    const kept = fresh.blocks.flatMap(({ index, candidates }) => {
      const choice = choices[index];
      const isSame =
        candidates.length && isDeepStrictEqual(candidates, this.block(index).candidates);
      return choice && isSame ? [[index, choice] as const] : [];
    });
    return Object.fromEntries(kept);
  }

  private adopt(plan: Plan, choices: Choices): void {
    this.plan = plan;
    this.choices = choices;
    for (const block of plan.blocks) {
      if (block.status !== "skipped" && !choices[block.index])
        this.attempts.set(block.index, block);
    }
  }
}
