import type { RawCodeStructure } from "@suss/extractor";
import { runModule, runWhole } from "../interpret/modules.js";
import type { Memory } from "../memo/memo.js";
import { Origin } from "../project/origin.js";
import { siteKey, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import type { Fn } from "../values/types.js";
import { evaluateReached } from "./functions.js";
import { type Stored, storable } from "./result.js";

/** A summary for each function that the units call, and for each that those call in turn. */
export function readReached(run: Run, memory: Memory, entries: readonly Stored[]): RawCodeStructure[] {
  const done = new Set(entries.flatMap(({ structures }) => structures.map(({ key }) => key)));
  const pending = new Set(entries.flatMap(({ reached }) => reached));
  const structures: RawCodeStructure[] = [];
  for (const key of pending) {
    if (done.has(key)) continue;
    const result = memory.recall(`function ${key}`, () => {
      const fn = run.setUp.reached.get(key) ?? findFunction(run, key);
      return storable(
        run,
        fn ? evaluateReached(run, fn) : { structures: [], reached: [], origin: new Origin(true) },
        {},
      );
    });
    structures.push(...result.structures);
    for (const next of result.reached) pending.add(next);
  }
  return structures;
}

/** Finds a function that only a recalled unit calls. */
function findFunction(run: Run, key: string): Fn | undefined {
  const module = run.project.module(key.slice(0, key.lastIndexOf(":")));
  const find = (): Fn | undefined =>
    module.made.find((each): each is Fn => each.kind === "function" && siteKey(siteOf(each)) === key);
  runModule(run, module);
  if (!find()) runWhole(run, module);
  return find();
}
