import type { BehavioralSummary, Metadata, Predicate, Transition, TypeShape, ValueRef } from "@suss/behavioral-ir";
import { type CheckOptions, checkAll } from "../../src/index.js";

export const text: TypeShape = { type: "text" };
export const number: TypeShape = { type: "number" };
export const unknown: TypeShape = { type: "unknown" };
export const nothing: TypeShape = { type: "undefined" };
export const literal = (value: string | number | boolean): TypeShape => ({ type: "literal", value });
export const union = (...variants: TypeShape[]): TypeShape => ({ type: "union", variants });
export const record = (properties: Record<string, TypeShape>): TypeShape => ({ type: "record", properties });
export const spread = (properties: Record<string, TypeShape>): TypeShape => ({
  type: "record",
  properties,
  spreads: [{ sourceText: "rest" }],
});

export interface Extra {
  file?: string;
  name?: string;
  line?: number;
  workspace?: string;
  http?: Metadata["http"];
  gaps?: BehavioralSummary["gaps"];
}

function unit(kind: string, key: string, transitions: Transition[], extra: Extra): BehavioralSummary {
  const [method = null, path = null] = key.split(" ");
  const { file = `${kind}.ts`, name = kind, line = 1, workspace, http = {}, gaps = [] } = extra;
  return {
    kind,
    location: { file, range: { start: line, end: line + 8 }, exportName: null, ...(workspace && { workspace }) },
    identity: {
      name,
      exportPath: null,
      boundaryBinding: { transport: "http", recognition: "test", semantics: { name: "rest", method, path } },
    },
    inputs: [],
    transitions,
    gaps,
    confidence: { source: "inferred_static", level: "high" },
    metadata: { http },
  };
}

const blank = { conditions: [], effects: [], location: { start: 2, end: 3 }, isDefault: false };

export type Answer = number | [status: number, body: TypeShape] | Transition;

export function answer(given: Answer): Transition {
  if (typeof given === "object" && !Array.isArray(given)) return given;
  const [status, body = null] = [given].flat() as [number, TypeShape?];
  const statusCode: ValueRef = { type: "literal", value: status };
  return { ...blank, id: `handler:response:${status}`, output: { type: "response", statusCode, body, headers: {} } };
}

export const route = (key: string, answers: Answer[], extra: Extra = {}): BehavioralSummary =>
  unit("handler", key, answers.map(answer), extra);

export function operation(key: string, answers: Answer[], extra: Extra = {}): BehavioralSummary {
  const responses = answers.map((each) => {
    const [statusCode, body] = [each].flat() as [number, TypeShape?];
    return { statusCode, body };
  });
  const declaredContract = { responses, ...extra.http?.declaredContract };
  if (declaredContract.responses.length === 0) declaredContract.responses = responses;
  const http = { ...extra.http, declaredContract };
  const summary = route(key, answers, { file: "openapi:api.yaml", name: key, ...extra, http });
  return { ...summary, confidence: { source: "declared", level: "high" } };
}

export const call = (key: string, ways: Transition[] = [way([], "return")], extra: Extra = {}): BehavioralSummary =>
  unit("client", key, ways, { ...extra, http: { response: "fetch", ...extra.http } });

export function way(
  conditions: Predicate[],
  ending: "return" | "throw" | "void",
  { reads, calls = [] }: { reads?: TypeShape; calls?: string[] } = {},
): Transition {
  const outputs = {
    return: { type: "return", value: null },
    throw: { type: "throw", exceptionType: "Error", message: null },
    void: { type: "void" },
  } as const;
  return {
    ...blank,
    id: `client:${ending}:${conditions.length}`,
    conditions,
    output: outputs[ending],
    effects: ["fetch", ...calls].map((callee) => ({ type: "invocation", callee, args: [], async: false })),
    ...(reads && { expectedInput: record({ body: reads }) }),
  };
}

const part = (...accessChain: string[]): ValueRef => ({ type: "dependency", name: "fetch", accessChain });
export const status = (op: "eq" | "neq" | "gte" | "lte", value: number): Predicate => ({
  type: "comparison",
  left: part("status"),
  op,
  right: { type: "literal", value },
});
export const not = (operand: Predicate): Predicate => ({ type: "negation", operand });
export const ok: Predicate = { type: "compound", op: "and", operands: [status("gte", 200), status("lte", 299)] };
export const has = (field: string): Predicate => ({
  type: "truthinessCheck",
  subject: part("body", field),
  negated: false,
});
export const unrelated: Predicate = { type: "opaque", sourceText: "retry", reason: "dynamicValue" };
export const checked = (reads?: TypeShape): Transition[] => [way([not(ok)], "throw"), way([ok], "return", { reads })];
export const gap = (type: "unfollowedCall" | "unreadOutcome"): BehavioralSummary["gaps"] => [
  { type, conditions: [], consequence: "unknown", description: "unread" },
];

/** Every error and warning, as `kind: description`. */
export function problems(summaries: BehavioralSummary[], options?: CheckOptions): string[] {
  return checkAll(summaries, options)
    .findings.filter(({ severity }) => severity !== "info")
    .map(({ kind, description }) => `${kind}: ${description}`);
}
