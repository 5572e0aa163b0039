// `request.args["q"]` answers 400 when the request has no such key.
import type { PackContext, Row, Value } from "@suss/extractor";
import { EXCEPTIONS, httpError } from "./responses.js";

const MISSING_KEY = `${EXCEPTIONS}.BadRequestKeyError`;
/** A row sees a key and an attribute alike. */
const METHODS = /^(_|(get|getlist|to_dict|keys|values|items|lists|listvalues|copy|deepcopy|pop|dicts)$)/;

export const keyRows: Row[] = [
  { type: "read", on: "<request>.{args,form,files,values,cookies}.*", run: readKey },
  { type: "extends", on: MISSING_KEY, base: `${EXCEPTIONS}.BadRequest` },
  { type: "extends", on: MISSING_KEY, base: "builtins.KeyError" },
];

function readKey(holder: Value | undefined, name: string, context: PackContext): Value | undefined {
  if (!holder || METHODS.test(name)) return undefined;
  const key = context.literal(name);
  const value = context.callMethod(holder, "get", { args: [key] });
  // The code may have tested for the key in either way.
  const isAbsent = context.branch(
    context.compare("in", key, holder),
    () => context.literal(false),
    () => context.isNull(value),
  );
  return context.branch(
    isAbsent,
    () => context.raise(httpError(MISSING_KEY, context.literal(400), context)),
    () => value,
  );
}
