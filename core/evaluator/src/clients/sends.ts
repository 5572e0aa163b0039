import type { TypeShape } from "@suss/behavioral-ir";
import type { Request } from "@suss/extractor";
import type { Run } from "../run.js";
import { narrow } from "../values/choice.js";
import { isNothing } from "../values/make.js";
import { shapeOf } from "../values/shape.js";
import type { Val } from "../values/types.js";
import type { Target } from "./url.js";

/** What a request holds. A part that is absent was not read. */
export interface Sends {
  body?: TypeShape;
  query?: TypeShape;
}

const NOTHING: TypeShape = { type: "undefined" };

export function sendsOf(run: Run, request: Request, targets: readonly Target[]): Sends {
  if (request.urlUnread) return {};
  const body = partOf(run, request.body as Val | undefined);
  const given = partOf(run, request.query as Val | undefined);
  if (!given || targets.some(({ query }) => !query)) return body ? { body } : {};
  const written = Object.fromEntries(
    targets.flatMap(({ query = [] }) => query).map((name): [string, TypeShape] => [name, { type: "unknown" }]),
  );
  const record = given.type === "record" ? given : { type: "record" as const, properties: {} };
  const isEmpty = given === NOTHING && Object.keys(written).length === 0;
  return {
    ...(body && { body }),
    query: isEmpty ? NOTHING : { ...record, properties: { ...written, ...record.properties } },
  };
}

function partOf(run: Run, given: Val | undefined): TypeShape | undefined {
  const value = given && narrow(run, given);
  if (!value || isNothing(value)) return NOTHING;
  const data = unserialised(run, value);
  return data.kind === "object" && !data.cls ? shapeOf(run, data) : undefined;
}

/** What a JSON text was made from, or the value itself. */
export function unserialised(run: Run, given: Val): Val {
  const value = narrow(run, given);
  const made = value.kind === "unknown" ? value.madeBy : undefined;
  const isJson = made && /^(stringify|dumps|to_json|generate)$/.test(made.name);
  return isJson ? narrow(run, made.args[0] ?? made.receiver ?? value) : value;
}
