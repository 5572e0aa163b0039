// A fact of the route, such as its action's name, inside a step that other routes share. The step depends on the fact
// only as far as it looks: passing it on costs nothing, and a comparison splits the routes in two.

import type { Primitive } from "@suss/syntax";
import { lastShared } from "../logic/path.js";
import type { Run } from "../run.js";
import type { UnitState } from "../units/state.js";
import { literal, named, text, unknown } from "./make.js";
import { hasQuery, samplePaths } from "./sample-paths.js";
import type { Val } from "./types.js";

export interface Routed {
  readonly name: string;
  of(unit: UnitState): Primitive;
  /** Matches the parts of the fact that each request fills in. */
  readonly holes?: RegExp;
}

export function routedValue(run: Run, routed: Routed): Val {
  const { unit } = run;
  if (!unit) return run.nothing;
  if (!unit.questions && (!routed.holes || unit.segment.isHandler)) return valueIn(run, unit, routed);
  return Object.assign(named(run, routed.name), { routed, present: true });
}

/** Any other value is given back as it is. */
export function settled(run: Run, value: Val): Val {
  const routed = value.kind === "unknown" && value.routed;
  if (!routed || !run.unit) return value;
  if (isAfterwards(run, routed)) return named(run, routed.name);
  run.unit.questions?.note(routed.name, routed.of);
  return valueIn(run, run.unit, routed);
}

/** What a test of the fact gives, which is then all that the step knows of it. Undefined when it may go either way. */
export function askRoute(run: Run, routed: Routed, name: string, test: (value: Val) => Primitive): Primitive {
  if (isAfterwards(run, routed)) return undefined;
  // A handler may serve several actions by one parameter.
  const isOfMiddleware = !run.unit?.segment.isHandler;
  const ask = (unit: UnitState): Primitive => {
    const answer = test(valueIn(run, unit, routed));
    return answer === undefined && isOfMiddleware ? askSamples(routed.of(unit), routed, name, test) : answer;
  };
  run.unit?.questions?.note(`${routed.name} ${name}`, ask);
  return run.unit && ask(run.unit);
}

function askSamples(fact: Primitive, { holes }: Routed, question: string, test: (value: Val) => Primitive): Primitive {
  // A question with no slash may be about the query, which can hold anything.
  if (!holes || typeof fact !== "string" || (hasQuery(fact) && !question.includes("/"))) return undefined;
  const [first, ...others] = samplePaths(fact, holes, question).map((path) => test(literal(path)));
  return others.every((each) => each === first) ? first : undefined;
}

/** Middleware that has passed the request on reads its path to log or count it, which is no reason to tell routes apart. */
export function isAfterwards({ unit, path }: Run, { holes }: Routed): boolean {
  return (
    holes !== undefined && unit?.questions?.passedOn.some((passed) => lastShared(passed, path) === passed) === true
  );
}

export function valueIn(run: Run, unit: UnitState, { of, holes }: Routed): Val {
  const fact = of(unit);
  if (!holes || typeof fact !== "string") return literal(fact);
  return text(
    run,
    fact.split(holes).flatMap((piece, index) => (index === 0 ? [piece] : [unknown(run), piece])),
  );
}
