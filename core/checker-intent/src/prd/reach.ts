import {
  type BehavioralSummary,
  comparePathSpecificity,
  type Effect,
  pathsMeet,
  readMetadata,
  type SemanticsOf,
} from "@suss/behavioral-ir";
import { atom, evaluate, not, rule, type Tuple, variable } from "@suss/datalog";
import { type Code, idOf } from "../code/index.js";
import { endsWithPath, namesUnit } from "./subjects.js";

export interface CallGraph {
  code: Code;
  calls: Tuple[];
  mayCall: Tuple[];
}

/** The units that a test runs: for certain, if its mocks were real, and if a call through a table goes there. */
export type Reach = Record<"certain" | "throughMocks" | "possible", BehavioralSummary[]>;

const [f, g] = [variable("f"), variable("g")];
const RULES = [
  rule("start", atom("certain", f), atom("test", f)),
  rule("call", atom("certain", g), atom("certain", f), atom("calls", f, g), not(atom("mocked", g))),
  rule("start, mocks aside", atom("throughMocks", f), atom("test", f)),
  rule("call, mocks aside", atom("throughMocks", g), atom("throughMocks", f), atom("calls", f, g)),
  rule("certain is possible", atom("possible", f), atom("certain", f)),
  rule("possible call", atom("possible", g), atom("possible", f), atom("mayCall", f, g), not(atom("mocked", g))),
  rule("call from there", atom("possible", g), atom("possible", f), atom("calls", f, g), not(atom("mocked", g))),
];

export function reachOf(test: BehavioralSummary, { code, calls, mayCall }: CallGraph): Reach {
  const mocked = code.units.filter((unit) => isMocked(unit, test)).map((unit) => [idOf(unit)]);
  const result = evaluate(RULES, { test: [[idOf(test)]], calls, mayCall, mocked });
  const units = (relation: string): BehavioralSummary[] =>
    result.tuples(relation).flatMap(([id]) => code.byId.get(String(id)) ?? []);
  return { certain: units("certain"), throughMocks: units("throughMocks"), possible: units("possible") };
}

export function callGraph(code: Code): CallGraph {
  const graph: CallGraph = { code, calls: [], mayCall: [] };
  const atPlace = new Map<string, BehavioralSummary[]>();
  for (const unit of code.units) {
    for (const effect of new Set(unit.transitions.flatMap(({ effects }) => effects))) {
      for (const id of certainTargets(effect, unit, code)) graph.calls.push([idOf(unit), id]);
      for (const id of possibleTargets(effect)) graph.mayCall.push([idOf(unit), id]);
    }
    const { workspace, file, range, span = range } = unit.location;
    const place = [workspace, file, span.start, span.end].join();
    if (unit.kind !== "test") atPlace.set(place, [...(atPlace.get(place) ?? []), unit]);
  }
  // One function has a summary for each role that it plays, and calling the function runs them all.
  for (const twins of atPlace.values()) {
    for (const called of twins.filter(({ kind }) => kind === "library")) {
      graph.calls.push(...twins.map((twin) => [idOf(called), idOf(twin)]));
    }
  }
  return graph;
}

/** Whether a test has put a mock in place of a unit, or of its class or file. */
export function isMocked(unit: Pick<BehavioralSummary, "location" | "identity">, test: BehavioralSummary): boolean {
  if (unit === test) return false;
  return (readMetadata(test, "test").mocks ?? []).some((mock) => {
    const { file, name }: Record<string, unknown> = typeof mock === "string" ? { file: mock } : Object(mock);
    if (typeof file === "string" && !endsWithPath(unit.location.file, file)) return false;
    return typeof name === "string" ? namesUnit(name, unit) : typeof file === "string";
  });
}

function certainTargets(effect: Effect, from: BehavioralSummary, code: Code): string[] {
  if (effect.type === "invocation") return effect.summary === undefined ? [] : [effect.summary];
  if (effect.type !== "interaction" || from.kind !== "test") return [];
  const { semantics } = effect.binding;
  return semantics.name === "rest" ? routesFor(semantics, code).map(idOf) : [];
}

function possibleTargets(effect: Effect): string[] {
  if (effect.type !== "invocation") return [];
  return [...(effect.possibleSummaries ?? []), ...Object.values(effect.argsSummary ?? {})];
}

/** The most specific routes that take a test's request. */
function routesFor({ method, path }: SemanticsOf<"rest">, code: Code): BehavioralSummary[] {
  if (path === null) return [];
  const fitting = code.providers.flatMap((unit) => {
    const route = unit.identity.boundaryBinding?.semantics;
    if (route?.name !== "rest" || route.path === null || !pathsMeet(route.path, path)) return [];
    return route.method === "*" || route.method?.toUpperCase() === method?.toUpperCase()
      ? [{ unit, path: route.path }]
      : [];
  });
  // A value put into the URL is far more likely to be a route's parameter than one of its fixed words.
  const sample = path.replace(/\{[^{}]*\}/g, "0");
  const likely = fitting.filter((route) => pathsMeet(route.path, sample));
  const ranked = (likely.length > 0 ? likely : fitting).sort((a, b) => comparePathSpecificity(a.path, b.path));
  return ranked
    .filter((route) => comparePathSpecificity(route.path, ranked[0]?.path ?? "") === 0)
    .map(({ unit }) => unit);
}
