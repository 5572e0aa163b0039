import type { ValueRef } from "@suss/behavioral-ir";
import { refText, shorten } from "../logic/conditions.js";
import type { Origin } from "../project/origin.js";
import type { Run } from "../run.js";
import { knownOf } from "./known.js";
import { SmallMap } from "./small-map.js";
import type { Unknown, Val } from "./types.js";

export function refOf(value: Val): ValueRef {
  if (value.kind === "unknown") return value.ref();
  if (value.kind === "literal") return { type: "literal", value: value.value ?? null };
  return { type: "unresolved", sourceText: describe(value) };
}

export function describe(value: Val): string {
  switch (value.kind) {
    case "unknown":
    case "literal":
      return refText(refOf(value));
    case "text":
      return value.parts.map((part) => (typeof part === "string" ? part : `{${describe(part)}}`)).join("");
    case "class":
    case "native":
      return value.name;
    case "function":
      return value.node.name ?? "function";
    case "regex":
      return `/${value.source}/`;
    default:
      if (value.kind !== "object") return value.kind;
      return value.central ? "controller" : (value.cls?.name ?? value.name ?? "object");
  }
}

const argumentTexts = new WeakMap<Val, string>();

/** In a loop such as `sum = add(sum, sum)`, each argument spelled out in full would be twice as long as the last. */
export function describeArgument(value: Val): string {
  if (value.kind !== "unknown" && value.kind !== "text") return describe(value);
  const text = argumentTexts.get(value) ?? shorten(describe(value));
  argumentTexts.set(value, text);
  return text;
}

export function memberRef(from: ValueRef, name: string): ValueRef {
  if (from.type === "input") return { ...from, path: [...from.path, name] };
  if (from.type === "dependency") return { ...from, accessChain: [...from.accessChain, name] };
  return { type: "derived", from, derivation: { type: "propertyAccess", property: name } };
}

/** Equal for equal literals, and otherwise only for the same value. */
export function identityOf(value: Val): string {
  if (value.kind === "literal") return `${typeof value.value}:${value.value}`;
  if (value.kind === "text") return value.parts.map((p) => (typeof p === "string" ? p : `\0${identityOf(p)}`)).join("");
  return `#${knownOf(value).id}`;
}

/** The one unknown that `key` leads to from a value, so that asking twice gives the same answer. */
export function derivedFrom(run: Run, from: Val, key: string, make: (origin: Origin) => Unknown): Unknown {
  return (
    knownOf(from).derived?.get(key) ?? keepDerived(run, from, key, make("origin" in from ? from.origin : run.origin))
  );
}

export function keepDerived(run: Run, from: Val, key: string, value: Unknown): Unknown {
  const known = knownOf(from);
  known.derived ??= new SmallMap();
  // It may hold on to the whole unit that asked.
  const isKept = "origin" in from && (from.origin === run.origin || (value.key && !from.origin.isUnit));
  if (run.unit && !isKept) run.journal.saveEntry(known.derived, key);
  known.derived.set(key, value);
  return value;
}
