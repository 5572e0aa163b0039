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
  headers?: TypeShape;
  declaredFields?: string[];
}

const NOTHING: TypeShape = { type: "undefined" };

export function sendsOf(run: Run, request: Request, targets: readonly Target[]): Sends {
  if (request.urlUnread) return {};
  const body = partOf(run, request.body as Val | undefined);
  const query = queryOf(partOf(run, request.query as Val | undefined), targets);
  const headers = request.headers && namesOf(partOf(run, request.headers as Val));
  return { ...(body && { body }), ...(query && { query }), ...(headers && { headers }) };
}

function queryOf(given: TypeShape | undefined, targets: readonly Target[]): TypeShape | undefined {
  if (!given || targets.some(({ query }) => !query)) return undefined;
  const written = new Map<string, TypeShape>();
  for (const [name, value] of targets.flatMap(({ query = [] }) => query))
    written.set(name, value === undefined || written.has(name) ? { type: "unknown" } : { type: "literal", value });
  if (given === NOTHING && written.size === 0) return NOTHING;
  const record = given.type === "record" ? given : { type: "record" as const, properties: {} };
  return { ...record, properties: { ...Object.fromEntries(written), ...record.properties } };
}

/** The values of headers are left out, as they may be secrets. */
function namesOf(headers: TypeShape | undefined): TypeShape | undefined {
  if (headers?.type !== "record") return headers === NOTHING ? NOTHING : undefined;
  const names = Object.keys(headers.properties).map((name) => [name.toLowerCase(), { type: "unknown" }]);
  return headers.spreads?.length ? undefined : { type: "record", properties: Object.fromEntries(names) };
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
