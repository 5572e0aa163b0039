import { readFixture } from "@suss/testing";
import fc from "fast-check";
import { judge } from "./claims.js";
import { type Program, programs, QUERIES } from "./program.js";
import { express, hono } from "./targets/javascript.js";
import { fastapi } from "./targets/python.js";
import { rails } from "./targets/ruby.js";
import type { Observed, Target } from "./targets/target.js";

export const TARGETS: Readonly<Record<string, Target>> = {
  express4: express(4),
  express5: express(5),
  hono: hono(),
  fastapi: fastapi(),
  rails: rails(),
};

export interface Tally {
  programs: number;
  withoutGaps: number;
  /** Programs for which each query's response follows from conditions that could all be evaluated. */
  decided: number;
  disproved: { program: Program; why: string }[];
}

const BATCH = 100;

export function generate(count: number, seed: number): Program[] {
  return fc.sample(programs, { numRuns: count, seed });
}

export async function tryPrograms(target: Target, given: readonly Program[]): Promise<Tally> {
  const tally: Tally = { programs: given.length, withoutGaps: 0, decided: 0, disproved: [] };
  for (let start = 0; start < given.length; start += BATCH) {
    const batch = given.slice(start, start + BATCH);
    const responses = await target.run(batch.map(target.write), QUERIES);
    for (const [at, program] of batch.entries()) {
      const summaries = await readFixture({ packs: target.packs, files: target.write(program) });
      const route = summaries.find(({ kind }) => kind === "handler");
      const verdicts = route
        ? QUERIES.map((query, index) => judge(route, query, responses[at]?.[index] as Observed))
        : [];
      const why = route ? verdicts.find(({ disproved }) => disproved)?.disproved : "the route was not found";
      if (why) tally.disproved.push({ program, why });
      if (route?.gaps.length === 0) tally.withoutGaps++;
      if (route && verdicts.every(({ isDecided }) => isDecided)) tally.decided++;
    }
  }
  return tally;
}

/** Removes one statement after another, for as long as the program is still disproved. */
export async function shrink(target: Target, program: Program): Promise<Program> {
  const [first] = (await tryPrograms(target, [...withOneLess(program)] as Program[])).disproved;
  return first ? shrink(target, first.program) : program;
}

function* withOneLess(value: unknown): Iterable<unknown> {
  if (typeof value !== "object" || value === null) return;
  if (Array.isArray(value)) for (const at of value.keys()) yield value.toSpliced(at, 1);
  for (const [key, inner] of Object.entries(value)) {
    for (const smaller of withOneLess(inner))
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: smaller });
  }
}
