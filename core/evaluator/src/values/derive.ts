import { noteReadOff } from "../clients/noticed-fields.js";
import { bodyIn } from "../clients/raw-bodies.js";
import type { Run } from "../run.js";
import { blankUnknown, callWith } from "./make.js";
import { allowAbsence } from "./marks.js";
import { derivedFrom, describeArgument, identityOf, memberRef, refOf } from "./refs.js";
import type { Val } from "./types.js";

const SIZES = new Set(["length", "size", "len", "count"]);
const LISTS_ENTRIES = /\b(keys|values|entries)$/;
const NUMBER_TEST = /^(Number\.)?is(NaN|Finite|(Safe)?Integer)$/;
const TO_NUMBER = new Set(["to_i", "int", "Integer"]);

/** The unknown result of a pure built-in. The same inputs give the same unknown. */
export function derive(run: Run, from: Val, method: string, args: readonly Val[], type: Val | undefined): Val {
  if (from.kind === "unknown" && from.numeric && TO_NUMBER.has(method)) return from.numeric;
  if (from.kind === "unknown" && from.watch && LISTS_ENTRIES.test(method)) noteReadOff(run, from, method);
  if (NUMBER_TEST.test(method)) allowAbsence(run, from);
  const body = method === "JSON.parse" && args.length === 0 ? bodyIn(from) : undefined;
  if (body) return body;
  const isSize = args.length === 0 && SIZES.has(method);
  // A collection may have changed since it was last asked.
  const version = from.kind === "list" ? from.items.length : from.kind === "object" ? from.fields.size : "";
  return derivedFrom(run, from, `${version}${method}(${args.map(identityOf).join()})`, (origin) => {
    const made = blankUnknown(origin, () =>
      isSize
        ? memberRef(refOf(from), method)
        : {
            type: "derived",
            from: refOf(from),
            derivation: { type: "methodCall", method, args: args.map(describeArgument) },
          },
    );
    made.type = type && (() => type);
    made.sizeOf = isSize && (from.kind === "list" || from.kind === "object") ? from : undefined;
    made.isDerived = true;
    made.madeBy = callWith({ args }, method, from);
    made.anonymous = from.kind === "unknown" ? from.anonymous : undefined;
    return made;
  });
}
