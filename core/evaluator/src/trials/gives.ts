// What a caller could learn from a function's result, and so whether an unknown can stand in for it.
import type { TypeShape } from "@suss/behavioral-ir";
import { classOf } from "../interpret/declared-types.js";
import { coveringClass } from "../interpret/side-results.js";
import { callResult } from "../interpret/unknown-calls.js";
import type { AccessPath } from "../library/access-path.js";
import type { Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import { isNothing, numberOf, stringOf } from "../values/make.js";
import { shapeOf } from "../values/shape.js";
import type { Args, Class, Val } from "../values/types.js";
import { mayBeStatus } from "./sketch.js";

export interface Gives {
  readonly isNothing: boolean;
  readonly isPresent: boolean;
  /** Following the call would say more of it: which tests decide it, or which arguments it holds. */
  readonly isDetailed: boolean;
  readonly cls?: Class;
  readonly access?: AccessPath;
  readonly shape?: TypeShape;
}

const STATUS_FIELD = /status|code/i;
const FLAG = /status|code|ok|success|err|fail|valid|allow|found|type|kind|reason|result/i;

/** Undefined when the result may decide an outcome, or lead to more code. */
export function givesOf(run: Run, result: Val): Gives | undefined {
  const all = alternatives(result);
  const given = [...new Set(all.filter((each) => !isNothing(each)))];
  const options = coveringClass(given) ? given.filter(({ kind }) => kind === "unknown") : given;
  const isEnumeration =
    options.length > 0 &&
    options.every((each) => stringOf(each) || (options.length > 1 && numberOf(each) !== undefined));
  if (isEnumeration || options.some((each) => mayBeStatus(each) || isTelling(each, 2))) return undefined;
  const records = options.filter(({ kind }) => kind === "object" || kind === "list");
  // As with `{ ok: false, error }` or `[nil, :conflict]`, the caller tells them apart by a field.
  if (records.length > 1 && records.some(hasFlag)) return undefined;
  const [classes, accesses] = [new Set(options.map(classOf)), new Set(options.map(accessOf))];
  if (classes.size > 1) return undefined;
  const isData = options.some(({ kind }) => kind === "object" || kind === "list" || kind === "text");
  return {
    isNothing: options.length === 0,
    isPresent: all.every((each) => each.kind === "object" && !run.semantics.emptyCollectionsAreFalse),
    isDetailed: options.some(({ kind }) => kind !== "list" && kind !== "unknown"),
    cls: [...classes][0],
    access: accesses.size === 1 ? [...accesses][0] : undefined,
    shape: isData ? shapeOf(run, result) : undefined,
  };
}

export function resultLike(run: Run, { isNothing, isPresent, cls, access, shape }: Gives, call: Args): Val {
  if (isNothing) return run.nothing;
  const result = callResult(run, call);
  const type: Val | undefined = cls ?? (shape && { kind: "type", form: "unknown", args: () => [], shape });
  result.type = type && (() => type);
  result.access = access;
  result.present = isPresent || undefined;
  return result;
}

/** The values that a result holds, down to a depth. */
export function partsOf(value: Val, depth = 2): Val[] {
  return alternatives(value).flatMap((each) => {
    if (each.kind === "promise") return partsOf(each.value, depth);
    const held = each.kind === "list" ? each.items : each.kind === "object" && !each.cls && [...each.fields.values()];
    return held && depth > 0 ? held.flatMap((part) => partsOf(part.value, depth - 1)) : each;
  });
}

function accessOf(value: Val): AccessPath | undefined {
  return value.kind === "unknown" ? value.access : undefined;
}

function hasFlag(record: Val): boolean {
  if (record.kind === "list") return record.items.length === 2 && record.items.some(({ value }) => stringOf(value));
  const fields = record.kind === "object" ? [...record.fields] : [];
  return fields.some(([name, { value }]) => value.kind === "literal" && (FLAG.test(name) || isNothing(value)));
}

function isTelling(value: Val, depth: number): boolean {
  const below = (part: Val): boolean => depth > 0 && alternatives(part).some((each) => isTelling(each, depth - 1));
  switch (value.kind) {
    case "unknown":
      return Boolean(value.reply || (depth === 2 && (value.variable || value.access?.isOfPack)));
    case "object":
      if (value.cls) return depth > 0;
      return [...value.fields].some(
        ([name, field]) =>
          below(field.value) || (STATUS_FIELD.test(name) && alternatives(field.value).some(mayBeStatus)),
      );
    case "list":
      return value.items.some((item) => below(item.value) || mayBeStatus(item.value));
    case "function":
    case "native":
    case "class":
    case "module":
    case "promise":
      return depth > 0;
    default:
      return false;
  }
}
