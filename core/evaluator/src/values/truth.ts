import type { Predicate } from "@suss/behavioral-ir";
import { ancestorsOf, findMember } from "../interpret/ancestry.js";
import { or } from "../logic/bdd.js";
import { isUpToChance } from "../logic/conditions.js";
import type { Run } from "../run.js";
import { read } from "./cells.js";
import { equalsConstant, isTrue } from "./facts.js";
import { ABSENT, isNothing } from "./make.js";
import { mark } from "./marks.js";
import { refOf } from "./refs.js";
import { ALWAYS, askChoice, either, isOn, known, NEVER, small, test } from "./tests.js";
import type { Class, Test, Val } from "./types.js";

export function truthOf(run: Run, value: Val): Test {
  switch (value.kind) {
    case "test":
      return value;
    case "literal":
      return known(run.semantics.isTruthy(value.value));
    case "choice":
      return askChoice(run, value, (each) => truthOf(run, each));
    case "text":
      return run.semantics.isTruthy("") || value.parts.some((part) => typeof part === "string")
        ? ALWAYS
        : unsure(run, value);
    case "list":
      return run.semantics.emptyCollectionsAreFalse ? hasItems(run, value) : ALWAYS;
    case "object":
      if (value.cls && decidesItsTruth(run, value.cls)) return unsure(run, value);
      return run.semantics.emptyCollectionsAreFalse && !value.cls ? hasItems(run, value) : ALWAYS;
    case "unknown":
      if (value.sizeOf && !run.semantics.isTruthy(0)) return hasItems(run, value.sizeOf);
      return value.truth?.() ?? (value.present ? ALWAYS : unsure(run, value));
    default:
      return ALWAYS;
  }
}

export function isNull(run: Run, value: Val): Test {
  if (value.kind === "choice") return askChoice(run, value, (each) => isNull(run, each));
  if (value.kind !== "unknown" || value.present || value.sizeOf) return known(isNothing(value));
  mark(run, value, "tested", true);
  const isNil = equalsConstant(run, value, null, false);
  const bdd = run.semantics.nothing === null ? isNil : or(isNil, equalsConstant(run, value, undefined, false));
  return test(bdd, () => ({ type: "nullCheck", subject: refOf(value), negated: false }));
}

export function hasItems(run: Run, value: Val): Test {
  if (value.kind !== "list" && value.kind !== "object") return unsure(run, value);
  if (value.kind === "list" && value.isRough) return unsure(run, value);
  const isSet = (each: Val): Test => (each.kind === "choice" ? askChoice(run, each, isSet) : known(each !== ABSENT));
  const present =
    value.kind === "list"
      ? value.items.map(({ path }) => (path ? isOn(run, path) : ALWAYS))
      : [...value.fields.values()].map((cell) => isSet(read(run, cell)));
  const any = present.reduce((soFar, one) => small(either(soFar, one)), value.open ? unsure(run, value) : NEVER);
  // That a loop runs no round goes without saying. That what it fills is empty does not.
  return test(any.bdd, () => (isUpToChance(any.predicate()) ? truthy(value) : any.predicate()), any.parts);
}

function unsure(run: Run, value: Val): Test {
  if (value.kind === "unknown") mark(run, value, "tested", true);
  return test(isTrue(run, value), () => truthy(value));
}

function truthy(value: Val): Predicate {
  return { type: "truthinessCheck", subject: refOf(value), negated: false };
}

function decidesItsTruth(run: Run, cls: Class): boolean {
  return run.semantics.truthMethods?.some((name) => findMember(run, ancestorsOf(cls), name)) ?? false;
}
