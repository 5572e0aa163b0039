// A read of a variable is `defaulted` when the code copes without it: it has a fallback, or is tested and the path on
// which it is missing does not throw. That is known only once the unit has run, so the effect is built late.

import { split } from "../interpret/flow.js";
import { and, implies, meets } from "../logic/bdd.js";
import { variableOf, variablesIn } from "../logic/nodes.js";
import type { Path } from "../logic/path.js";
import type { VariableUse } from "../project/origin.js";
import type { Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import { equalsConstant, isTrue, wasTested } from "../values/facts.js";
import { stringOf, unknown } from "../values/make.js";
import { mark } from "../values/marks.js";
import type { Unknown, Val } from "../values/types.js";
import { noteVariableUse } from "../values/variable-uses.js";
import { noteInteraction, topLevelModule } from "./effects.js";

const MANY_VARIABLES = 20;
/** These take a missing value without failing. */
const TO_NUMBER = /^(Number|parseInt|parseFloat)$/;

export function environmentVariable(run: Run, key: Val): Val {
  return split(run, key, (each) => {
    const name = stringOf(each);
    const known = variablesOf(run);
    // A settings class reads all its variables each time that it is built.
    const isRepeat = known.size > MANY_VARIABLES && known.has(name ?? "");
    const value =
      known.get(name ?? "") ?? unknown(run, () => ({ type: "dependency", name: "env", accessChain: [name ?? "?"] }));
    value.variable = name;
    if (name) known.set(name, value);
    const pack = run.library.environmentPack();
    const { path } = run;
    if (!pack || isRepeat) return value;
    noteInteraction(run, pack, { transport: "os", semantics: { name: "runtime-config" } }, () => {
      const defaulted = isOptional(value) || [...known.values()].some((other) => standsBehind(run, other, value, path));
      return { class: "config-read", name: name ?? null, defaulted, ...defaultOf(value.fallback) };
    });
    return value;
  });
}

/** Notes that the code has another value to use when this one, or what it was converted from, is missing. */
export function noteDefault(run: Run, value: Val, fallback: Val): void {
  for (const each of alternatives(value)) {
    if (each.kind !== "unknown") continue;
    giveFallback(run, each, fallback);
    const source = each.isDerived ? each.madeBy?.receiver : undefined;
    const isNumberOfField = source?.kind === "unknown" && source.watch && TO_NUMBER.test(each.madeBy?.name ?? "");
    if (source?.kind === "unknown" && (source.variable || isNumberOfField)) giveFallback(run, source, fallback);
  }
}

function giveFallback(run: Run, value: Unknown, fallback: Val): void {
  if (run.unit && noteVariableUse(run, value, defaultOf(fallback))) return;
  mark(run, value, "fallback", value.fallback ?? fallback);
}

function defaultOf(fallback: Val | undefined): Pick<VariableUse, "default"> {
  return fallback?.kind === "literal" ? { default: fallback.value ?? null } : {};
}

/** Notes that the code fails here, which makes a variable required if its absence is enough to lead here. */
export function noteFailure(run: Run): void {
  const { bdd, parent, guard } = run.path;
  const variables = variablesOf(run);
  if (!parent || !guard || variables.size === 0) return;
  const deciding = variablesIn(guard.bdd);
  for (const value of variables.values()) {
    const truth = value.known?.truth;
    if (value.required || !truth || !deciding.includes(variableOf(truth))) continue;
    const missing = equalsConstant(run, value, run.semantics.nothing, false);
    if (!meets(parent.bdd, missing) || !implies(and(parent.bdd, missing), bdd)) continue;
    mark(run, value, "required", true);
    noteVariableUse(run, value, { isRequired: true });
  }
}

export function isOptional(value: Unknown): boolean {
  const isMatched = (): boolean =>
    [...(value.known?.derived?.all().keys() ?? [])].some((key) => key.startsWith("test("));
  return (value.fallback !== undefined || value.tested === true || wasTested(value) || isMatched()) && !value.required;
}

/** Whether `value` is read only in place of an optional variable, or only when that is set. */
function standsBehind(run: Run, other: Unknown, value: Unknown, path: Path): boolean {
  if (other === value || !isOptional(other)) return false;
  return other.fallback === value || implies(path.bdd, isTrue(run, other));
}

function variablesOf(run: Run): Map<string, Unknown> {
  const owner = run.unit ?? topLevelModule(run);
  owner.environment ??= new Map();
  return owner.environment;
}
