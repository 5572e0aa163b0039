import type { RawCodeStructure } from "@suss/extractor";
import type { Machine, Semantics } from "@suss/syntax";
import { findClients } from "./clients/find.js";
import { moduleFrame } from "./interpret/modules.js";
import { Context } from "./library/context.js";
import { Library } from "./library/library.js";
import { resetDiagrams } from "./logic/bdd.js";
import { Evaluator } from "./machine.js";
import { Memory } from "./memo/memo.js";
import { registerModules, withModule } from "./project/modules.js";
import { Origin } from "./project/origin.js";
import { siteKey, siteOf } from "./project/places.js";
import { Project } from "./project/project.js";
import { setUp } from "./project/set-up.js";
import { SetUp } from "./project/set-up-state.js";
import type { ReadInput, Reading } from "./reading.js";
import { readRoutes } from "./routes/read.js";
import { Run } from "./run.js";
import { evaluateCallers } from "./units/exports.js";
import { evaluateRegistered, innermost } from "./units/functions.js";
import { mergeInits } from "./units/module-init.js";
import { readReached } from "./units/reached.js";
import { type Stored, storable } from "./units/result.js";
import { sweep } from "./units/sweep.js";
import { evaluateTest } from "./units/tests.js";
import { literal } from "./values/make.js";
import type { Val } from "./values/types.js";

/** Reads one project in one language: its routes, other units, requests, and the functions that they reach. */
export function readProject(input: ReadInput): Reading {
  const run = start(input);
  const memory = new Memory(run, input.previous);
  setUp(run, memory, input.sources);
  registerModules(run, input.modules ?? []);
  const setUpOrigins = [run.origin, ...run.setUp.origins];
  run.origin = new Origin(false);

  const searches = run.setUp.callerSearches.flatMap((search) => evaluateCallers(run, search));
  const entries = [
    ...readRoutes(run, memory),
    ...readRegistered(run, memory),
    ...searches.map((each) => storable(run, each, {}).result),
  ];
  const clients = findClients(run, memory);
  const units = [...entries.flatMap((each) => each.structures), ...clients, ...readReached(run, memory, entries)];
  const swept = sweep(run, memory, new Set(units.map(({ key }) => key)));

  const { notes, memo } = memory.finish([...setUpOrigins, ...searches.map(({ origin }) => origin)]);
  const matches = run.library
    .matches()
    .map((match, row) => ({ ...match, count: Math.max(match.count, input.previous?.matches[row] ?? 0) }));
  memo.matches = matches.map(({ count }) => count);
  const structures = [
    ...units,
    ...swept,
    ...mergeInits(notes, run.project.compact),
    ...notes.flatMap((note) => ("declared" in note ? note.declared : [])),
  ];
  return {
    structures: structures.map((structure) => withModule(structure, input.modules ?? [])).sort(byPlace),
    problems: notes.flatMap((note) => ("problem" in note ? note.problem : [])),
    packErrors: notes.flatMap((note) => ("packError" in note ? note.packError : [])),
    matches,
    memo,
    evaluated: memory.evaluated,
  };
}

function start(input: ReadInput): Run {
  resetDiagrams();
  const run: Run = new Run(new Project(input, (name) => run.origin.files.add(name)));
  run.setUp = new SetUp(run);
  run.library = new Library(input.packs, (pack) => new Context(run, pack, input.options?.[pack.name]));
  run.nothing = literal(undefined);
  run.frame = moduleFrame(run, run.project.module("", true));
  run.semantics = input.adapter.semantics(new Evaluator(run) as unknown as Machine) as unknown as Semantics<Val>;
  Object.assign(run.nothing, { value: run.semantics.nothing });
  return run;
}

function readRegistered(run: Run, memory: Memory): Stored[] {
  return run.setUp.units.flatMap(({ unit, context, root, site, origin }) => {
    if (root?.superseded) return [];
    const { kind, name, binding, exportPath, deployableUnit, metadata, fn } = unit;
    const own = innermost(fn as Val);
    const key = JSON.stringify([
      siteKey(site),
      own && siteKey(siteOf(own)),
      kind,
      name,
      binding,
      exportPath,
      deployableUnit,
      metadata,
    ]);
    return memory.recall(`unit ${key}`, () => {
      const evaluated =
        kind === "test" ? evaluateTest(run, unit, context, site) : evaluateRegistered(run, unit, context);
      const result = evaluated ?? { structures: [], reached: [], origin: new Origin(true) };
      result.origin.use(origin);
      return storable(run, result, {});
    });
  });
}

function byPlace({ location: a }: RawCodeStructure, { location: b }: RawCodeStructure): number {
  return compareText(a.file, b.file) || a.range.start - b.range.start;
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
