import type { RawCodeStructure } from "@suss/extractor";
import type { Machine, Semantics } from "@suss/syntax";
import { exploreFile } from "./clients/explore.js";
import { findClients } from "./clients/find.js";
import { moduleFrame } from "./interpret/modules.js";
import { Context } from "./library/context.js";
import { Library } from "./library/library.js";
import { Evaluator } from "./machine.js";
import { registerModules, withModule } from "./project/modules.js";
import { siteKey, siteOf } from "./project/places.js";
import { Project } from "./project/project.js";
import { setUp } from "./project/set-up.js";
import { SetUp } from "./project/set-up-state.js";
import type { ReadInput, Reading } from "./reading.js";
import { evaluateRoute } from "./routes/dispatch.js";
import { type FlatRoute, flattenRoutes } from "./routes/flatten.js";
import { noteUnreadPaths } from "./routes/unread.js";
import { Run } from "./run.js";
import { evaluateCallers } from "./units/exports.js";
import { evaluateReached, evaluateRegistered, moduleInit } from "./units/functions.js";
import type { Evaluated } from "./units/result.js";
import { sweep } from "./units/sweep.js";
import { evaluateTest } from "./units/tests.js";
import type { Val } from "./values/types.js";

/** Reads one project in one language: its routes, other units, requests, and the functions that they reach. */
export function readProject(input: ReadInput): Reading {
  const run = start(input);
  const { modules = [] } = input;
  setUp(run, input.sources);
  registerModules(run, modules);
  const entries = [
    ...readRoutes(run),
    ...readRegistered(run),
    ...run.setUp.callerSearches.flatMap((search) => evaluateCallers(run, search)),
  ];
  const clients = findClients(run, (file) => exploreFile(run, run.project.module(file)));
  const units = [...entries.flatMap((each) => each.structures), ...clients, ...readReached(run, entries)];
  const structures = [
    ...units,
    ...sweep(run, new Set(units.map(({ key }) => key))),
    ...[...run.setUp.effects].map(([module, effects]) => moduleInit(module, effects)),
    ...run.setUp.declared,
  ];
  const problems = run.project.problems.toSorted((a, b) => compareText(a.file, b.file));
  return {
    structures: structures.map((structure) => withModule(structure, modules)).sort(byPlace),
    problems,
    matches: run.library.matches(),
    packErrors: run.library.errors,
  };
}

function start(input: ReadInput): Run {
  const run = new Run(new Project(input));
  run.setUp = new SetUp(run);
  run.library = new Library(input.packs, (pack) => new Context(run, pack, input.options?.[pack.name]));
  run.nothing = { kind: "literal", value: undefined };
  run.frame = moduleFrame(run, run.project.module("", true));
  run.semantics = input.adapter.semantics(new Evaluator(run) as unknown as Machine) as unknown as Semantics<Val>;
  Object.assign(run.nothing, { value: run.semantics.nothing });
  return run;
}

function readRoutes(run: Run): Evaluated[] {
  const passing: FlatRoute[] = [];
  const described = new Set<string>();
  const seen = new Set<string>();
  const routes = flattenRoutes(run.setUp.routers);
  const results = routes.flatMap((route) => {
    const { site, route: spec } = route.entry;
    // One registration is reached twice when an application is built twice.
    const key = `${siteKey(site)} ${route.method} ${route.path} ${typeof spec.steps === "function" || spec.data ? route.order : ""}`;
    if (seen.has(key)) return [];
    seen.add(key);
    const result = evaluateRoute(run, route, passing, described);
    if (result.passes) passing.push(route);
    return [result];
  });
  noteUnreadPaths(
    run,
    routes,
    results.flatMap(({ structures }) => structures),
  );
  return results;
}

function readRegistered(run: Run): Evaluated[] {
  return run.setUp.units.flatMap(({ unit, context, root, site }) => {
    if (root?.superseded) return [];
    return unit.kind === "test"
      ? evaluateTest(run, unit, context, site)
      : (evaluateRegistered(run, unit, context) ?? []);
  });
}

function readReached(run: Run, entries: readonly Evaluated[]): RawCodeStructure[] {
  const done = new Set(entries.flatMap(({ structures }) => structures.map(({ key }) => key)));
  const pending = entries.flatMap(({ reached }) => reached);
  const structures: RawCodeStructure[] = [];
  for (const fn of pending) {
    const key = siteKey(siteOf(fn));
    if (done.has(key)) continue;
    done.add(key);
    const result = evaluateReached(run, fn);
    structures.push(...result.structures);
    pending.push(...result.reached);
  }
  return structures;
}

function byPlace({ location: a }: RawCodeStructure, { location: b }: RawCodeStructure): number {
  return compareText(a.file, b.file) || a.range.start - b.range.start;
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
