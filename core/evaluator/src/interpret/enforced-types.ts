// A declared type is often wrong about null, so it decides a test only once a library has checked the value.
import { LIMITS } from "../limits.js";
import type { Run } from "../run.js";
import { limitTo, ruleOut, wasTested } from "../values/facts.js";
import { isNothing } from "../values/make.js";
import { mark } from "../values/marks.js";
import type { Unknown, Val } from "../values/types.js";
import { classOf, declaredFields } from "./declared-types.js";

const TYPE_DEPTH = 8;
const NEVER_NULL = new Set(["text", "integer", "number", "boolean", "array", "dictionary"]);

export function enforceType(run: Run, value: Unknown, mayBeMissing: boolean): void {
  if (classOf(value)) mark(run, value, "isEnforced", true);
  if (mayBeMissing || wasTested(value)) return;
  const variants = variantsOf(run, value.type?.(), 0);
  const constants = variants.flatMap((each) => (each?.kind === "literal" ? [each.value] : []));
  const isAlwaysTrue = (type: Val | undefined): boolean =>
    type !== undefined && run.semantics.isAlwaysTrue?.(type) === true;
  if (variants.length === 0) return;
  if (constants.length === variants.length && constants.length <= LIMITS.alternatives)
    limitTo(run, value, [...new Set(constants)]);
  else if (variants.every(isAlwaysTrue)) mark(run, value, "present", true);
  else if (variants.every((each) => each?.kind === "type" && NEVER_NULL.has(each.form))) ruleOut(run, value, null);
}

/** A default is not checked, so a field whose default may be null says nothing of null. */
export function enforceField(run: Run, holder: Unknown, field: Unknown): void {
  const cls = classOf(holder);
  const slot = cls && declaredFields(cls).find(({ name }) => name === field.key);
  if (!slot) return;
  const { fallback } = slot;
  enforceType(run, field, fallback !== undefined && (fallback.kind !== "literal" || isNothing(fallback)));
}

function variantsOf(run: Run, type: Val | undefined, depth: number): (Val | undefined)[] {
  if (type?.kind !== "type" || depth > TYPE_DEPTH || run.semantics.isAlwaysTrue?.(type)) return [type];
  if (type.form === "null") return [run.nothing];
  if (type.form === "union") return type.args().flatMap((each) => variantsOf(run, each, depth + 1));
  return type.form === "annotated" || type.form === "literal" ? variantsOf(run, type.args()[0], depth + 1) : [type];
}
