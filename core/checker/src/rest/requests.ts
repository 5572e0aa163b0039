import { inlineDefinitions, isOptionalShape, type TypeShape, unionOf } from "@suss/behavioral-ir";
import { describeShape } from "../describe.js";
import { type Finding, type FindingSide, finding, sideOf } from "../finding.js";
import { fieldName, isNothing, lacks, variantsOf } from "./bodies.js";
import { between, type Endpoint } from "./endpoint.js";
import { type Mismatch, mismatches } from "./mismatch.js";

export const REQUEST_PARTS = ["body", "query"] as const;
export type RequestPart = (typeof REQUEST_PARTS)[number];
export const PART_NAMES: Record<RequestPart, string> = { body: "body field", query: "query parameter" };

type Refusal = Mismatch & Pick<FindingSide, "givenAt"> & { isByType?: boolean };

/** Compares what a call sends with what the provider accepts. */
export function requestFindings(provider: Endpoint, call: Endpoint): Finding[] {
  return REQUEST_PARTS.flatMap((part) =>
    refusals(provider, call, part).map(({ path, actual, declared, givenAt, isByType }) => {
      const field = fieldName(path);
      const subject = `${PART_NAMES[part]} "${field}"`;
      const consumer = { ...sideOf(call.summary, [], `${part}.${field}`), ...(givenAt && { givenAt }) };
      const parts = { ...between(provider, call), consumer, aspect: "send" as const };
      if (actual.type === "undefined") {
        const fault = isByType ? "the type of the consumer's body has no such field" : "the consumer does not send it";
        const description = `Provider requires the ${subject} but ${fault}`;
        return finding("boundaryFieldRequired", { ...parts, description });
      }
      const allowed = describeShape(unionOf(variantsOf(declared).filter(({ type }) => type !== "undefined")));
      const description = `Consumer sends ${describeShape(actual)} as the ${subject} but the provider accepts ${allowed}`;
      return finding("boundaryConstraintViolation", { ...parts, description });
    }),
  );
}

export function acceptedBy({ http, summary }: Endpoint, part: RequestPart): TypeShape | undefined {
  const shape = http.fieldsRewritten ? undefined : http.accepts?.[part];
  return shape && inlineDefinitions(shape, summary.definitions);
}

/** The required fields that the call leaves out, and the literals that the provider refuses. */
export function refusals(provider: Endpoint, call: Endpoint, part: RequestPart): Refusal[] {
  const { sends, givenBodies = [] } = call.http;
  const own = sends?.[part] ? refusalsOf(sends[part], provider, call, part) : [];
  if (part !== "body") return own;
  const given = givenBodies.flatMap(({ body, file, line }) =>
    refusalsOf(body, provider, call, part).map((mismatch) => ({ ...mismatch, givenAt: { file, line } })),
  );
  return [...own, ...given, ...leftOutOfType(provider, call)];
}

/** The type stands for what a caller does not write out. A value may have more, so a field that any caller gives counts. */
function leftOutOfType(provider: Endpoint, call: Endpoint): Refusal[] {
  const { sends, givenBodies = [] } = call.http;
  const unwritten = givenBodies.find(({ body }) => body.type !== "record" || body.spreads);
  if (!sends?.declaredFields || !unwritten) return [];
  const given = givenBodies.flatMap(({ body }) => (body.type === "record" ? Object.keys(body.properties) : []));
  const fields = [...sends.declaredFields, ...given].map((name) => [name, { type: "unknown" }]);
  const body: TypeShape = { type: "record", properties: Object.fromEntries(fields) };
  const givenAt = { file: unwritten.file, line: unwritten.line };
  return refusalsOf(body, provider, call, "body").map((mismatch) => ({ ...mismatch, givenAt, isByType: true }));
}

function refusalsOf(sent: TypeShape, provider: Endpoint, call: Endpoint, part: RequestPart): Mismatch[] {
  const accepted = acceptedBy(provider, part);
  if (!accepted || (isNothing(sent) && isOptionalShape(accepted))) return [];
  const actual = isNothing(sent) ? { type: "record" as const, properties: {} } : sent;
  const coerces = part === "query" || provider.http.accepts?.coerces === true;
  const inPath = Array.from(provider.path?.matchAll(/[{:](\w+)/g) ?? [], ([, name]) => name);
  return mismatches(inlineDefinitions(actual, call.summary.definitions), accepted).filter((mismatch) => {
    if (mismatch.path.length === 0) return false;
    // Some frameworks put the variables of the path in the query.
    if (part === "query" && inPath.includes(fieldName(mismatch.path))) return false;
    if (mismatch.actual.type === "undefined") return !(part === "body" && mayBeInQuery(provider, call, mismatch));
    return mismatch.actual.type === "literal" && !(coerces && convertible(mismatch.actual.value, mismatch.declared));
  });
}

function mayBeInQuery(provider: Endpoint, { http: { sends } }: Endpoint, { path: [name] }: Mismatch): boolean {
  if (!provider.http.accepts?.merged) return false;
  return !sends?.query || !(isNothing(sends.query) || lacks(sends.query, [String(name)]));
}

function convertible(value: string | number | boolean, declared: TypeShape): boolean {
  const text = String(value);
  return variantsOf(declared).some((option) => {
    if (option.type === "literal") return String(option.value) === text;
    if (option.type === "array") return text.includes(",") || convertible(value, option.items);
    if (option.type === "boolean") return /^(true|false|[01tfyn]|yes|no|on|off|)$/i.test(text);
    if (option.type === "number" || option.type === "integer") return !Number.isNaN(Number(value));
    return !isNothing(option);
  });
}
