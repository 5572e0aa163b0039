import { STATUS_CODES } from "node:http";
import {
  type BehavioralSummary,
  inlineDefinitions,
  isOptionalShape,
  readMetadata,
  summaryRef,
  type TypeShape,
} from "@suss/behavioral-ir";
import type { ServedRoute } from "@suss/checker";
import { anyOf, type Schema, type Schemas } from "./schemas.js";
import { holesOf } from "./templates.js";

const NO_BODY_METHODS = new Set(["get", "head"]);
const NO_BODY_STATUSES = new Set([204, 205, 304]);

export function operationOf(
  { summary, complete }: ServedRoute,
  method: string,
  template: string,
  schemas: Schemas,
): object {
  const holes = holesOf(template).map((name) => ({ name, in: "path", required: true, schema: { type: "string" } }));
  const parameters = [...holes, ...queryOf(summary, schemas)];
  const requestBody = NO_BODY_METHODS.has(method) ? undefined : requestBodyOf(summary, schemas);
  return {
    "x-source": summaryRef(summary),
    ...(parameters.length > 0 && { parameters }),
    ...(requestBody && { requestBody }),
    responses: {
      ...responsesOf(summary, schemas),
      ...(!complete && { default: { description: "Not every response was read." } }),
    },
  };
}

function queryOf(summary: BehavioralSummary, schemas: Schemas): object[] {
  const { query } = readMetadata(summary, "http").accepts ?? {};
  const declared = query && inlineDefinitions(query, summary.definitions);
  const fields = new Map(declared?.type === "record" ? Object.entries(declared.properties) : []);
  return [...new Set([...fields.keys(), ...(namesRead(summary, "query") ?? [])])].map((name) => {
    const shape = fields.get(name);
    const required = shape !== undefined && !isOptionalShape(shape);
    return {
      name,
      in: "query",
      ...(required && { required }),
      schema: shape ? schemas.of(shape, summary.definitions) : {},
    };
  });
}

function requestBodyOf(summary: BehavioralSummary, schemas: Schemas): object | undefined {
  const { body } = readMetadata(summary, "http").accepts ?? {};
  const read = namesRead(summary, "body");
  if (!body && !read) return undefined;
  const anything: TypeShape = { type: "union", variants: [{ type: "unknown" }, { type: "undefined" }] };
  const untyped = Object.fromEntries((read ?? []).map((name) => [name, anything]));
  const known = body ?? (read?.length ? { type: "record", properties: {} } : anything);
  const shape = known.type === "record" ? { ...known, properties: { ...untyped, ...known.properties } } : known;
  const inlined = inlineDefinitions(shape, summary.definitions);
  const required = inlined.type === "record" && !Object.values(inlined.properties).every(isOptionalShape);
  return {
    ...(required && { required }),
    content: { "application/json": { schema: schemas.of(shape, summary.definitions) } },
  };
}

/** The fields that the handler reads from one part of the request. Undefined when it never looks at the part. */
function namesRead({ inputReads = [] }: BehavioralSummary, part: "query" | "body"): string[] | undefined {
  const reads = inputReads.filter(({ path }) => path[0] === part);
  return reads.length > 0 ? [...new Set(reads.flatMap(({ path }) => path[1] ?? []))] : undefined;
}

function responsesOf({ transitions, definitions }: BehavioralSummary, schemas: Schemas): Record<number, object> {
  const bodies = new Map<number, Schema[]>();
  for (const { output } of transitions) {
    const literal = output.type === "response" && output.statusCode?.type === "literal" && output.statusCode.value;
    const status = output.type === "throw" ? output.statusWhenUncaught : literal;
    if (typeof status !== "number" || status < 100 || status > 599) continue;
    const body = output.type === "response" && !NO_BODY_STATUSES.has(status) ? output.body : null;
    bodies.set(status, [...(bodies.get(status) ?? []), ...(body ? [schemas.of(body, definitions)] : [])]);
  }
  const entries = [...bodies].map(([status, options]) => {
    const schema = anyOf(options);
    const isOpen = Object.keys(schema).length === 0;
    const media = isOpen || schema.type === "string" ? "*/*" : "application/json";
    const description = STATUS_CODES[status] ?? `Status ${status}`;
    return [status, { description, ...(options.length > 0 && { content: { [media]: { schema } } }) }];
  });
  return Object.fromEntries(entries);
}
