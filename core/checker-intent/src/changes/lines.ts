import { type BehavioralSummary, type Output, summaryRef, type Transition } from "@suss/behavioral-ir";
import { isAtBoundary } from "./spelling.js";

type Change = "added" | "removed" | "changed";

/** The part of a diff of two runs that a change list is compared with. `diffSummaries` gives one. */
export interface Diff {
  summaries: readonly { boundary: string | null }[];
  boundaries: readonly Block[];
}

interface Block {
  does: "serves" | "calls";
  boundary: string;
  unit: string;
  outcomes: readonly {
    change: Change;
    outcome: string;
    was?: string;
    fields?: string;
    from?: { file: string; name: string };
    transitionId: string;
  }[];
  effects: readonly { change: Change; effect: string; relation: string; boundary: string; detail?: string }[];
}

export interface Runs {
  before: readonly BehavioralSummary[];
  after: readonly BehavioralSummary[];
  diff: Diff;
}

/** One line of the diff, which some entry has to account for. */
export interface Line {
  block: Block;
  change: Change;
  text: string;
  output?: Output;
  effect?: Block["effects"][number];
  wrapper?: { file: string; name: string };
  /** An old outcome whose condition moved only because a branch came or went before it. */
  shifted?: boolean;
}

const SIGNS = { added: "+", removed: "-", changed: "~" };

export function linesOf(runs: Runs): Line[] {
  return runs.diff.boundaries.flatMap((block) => [
    ...outcomeLines(block, runs),
    ...block.effects.map((effect) => ({
      block,
      change: effect.change,
      text: `${SIGNS[effect.change]} ${effect.effect}`,
      effect,
    })),
  ]);
}

function outcomeLines(block: Block, { before, after }: Runs): Line[] {
  const [earlier, later] = [transitionsOf(block, before), transitionsOf(block, after)];
  const lines = block.outcomes.map(({ change, outcome, was, fields, from, transitionId }): Line => {
    const [own, other] = change === "removed" ? [earlier, later] : [later, earlier];
    const transition = own.find(({ id }) => id === transitionId);
    const gone = other.filter(({ id }) => !own.some((kept) => kept.id === id));
    const difference = fields ?? (was && `was: ${was}`);
    return {
      block,
      change,
      text: `${SIGNS[change]} ${outcome}${difference ? ` (${difference})` : ""}`,
      output: transition?.output,
      wrapper: from,
      shifted: transition !== undefined && gone.some((candidate) => differsByExits(transition, candidate)),
    };
  });
  const hasNewBranch = lines.some(({ change, shifted }) => change !== "changed" && !shifted);
  return hasNewBranch ? lines : lines.map((line) => ({ ...line, shifted: false }));
}

function transitionsOf({ boundary, unit }: Block, summaries: readonly BehavioralSummary[]): Transition[] {
  const atBoundary = summaries.filter((summary) => isAtBoundary(summary, boundary));
  const named = atBoundary.filter((summary) => summaryRef(summary) === unit);
  return (named.length > 0 ? named : atBoundary).flatMap(({ transitions }) => transitions);
}

/** Whether two paths end alike, and one has the other's conditions and some more. */
function differsByExits(a: Transition, b: Transition): boolean {
  const within = (inner: Transition, outer: Transition): boolean => {
    const known = new Set(outer.conditions.map((condition) => JSON.stringify(condition)));
    return inner.conditions.every((condition) => known.has(JSON.stringify(condition)));
  };
  return JSON.stringify(a.output) === JSON.stringify(b.output) && (within(a, b) || within(b, a));
}
