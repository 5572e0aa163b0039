// Runs a consumer's conditions against one response. Undefined means that the response does not decide the test.
import type { Comparison, Predicate, TypeShape, ValueRef } from "@suss/behavioral-ir";
import { fieldOf, isNothing, variantsOf } from "./bodies.js";
import type { Endpoint } from "./endpoint.js";

export type Verdict = boolean | undefined;

/** The part of the response that a value is. */
export type Part = { of: "status" } | { of: "success" } | { of: "body"; path: string[] };

/** A test of one part. A `presence` test is true when the field holds something. */
export type Test = { part: Part } & (
  | { asks: "truthy" | "present" }
  | { asks: "compare"; op: Comparison; value: string | number | boolean | null }
  | { asks: "other" }
);

export type Guard = { all: Guard[] } | { any: Guard[] } | { not: Guard } | { test?: Test };

/** A test that was too involved to spell out may still be of the status, or of a field that stands for it. */
const STATUS_IN_TEXT = /\b(res|resp|\w*[rR]esponse|r)\??\.(ok|status(_?[cC]ode)?)\b|^!?\w+\??\.(success|error)$/;
const MIRRORED: Record<Comparison, Comparison> = { eq: "eq", neq: "neq", gt: "lt", gte: "lte", lt: "gt", lte: "gte" };

export function guardOf(predicate: Predicate, http: Endpoint["http"]): Guard {
  const asking = (subject: ValueRef, asks: "truthy" | "present" | "other", holds = true, field?: string): Guard => {
    const part = partOf(subject, http, field === undefined ? [] : [field]);
    const guard = { test: part && { part, asks } };
    return holds ? guard : { not: guard };
  };
  switch (predicate.type) {
    case "negation":
      return { not: guardOf(predicate.operand, http) };
    case "compound": {
      // A `catch` that a test of the response also leads to is asked about that test, and not about a lost connection.
      const asked = predicate.operands.filter((operand) => predicate.op === "and" || !isCatch(operand));
      const guards = asked.map((operand) => guardOf(operand, http));
      const operands =
        asked.length < predicate.operands.length && !guards.some((each) => testsIn(each).length)
          ? [...guards, {}]
          : guards;
      return predicate.op === "and" ? { all: operands } : { any: operands };
    }
    case "truthinessCheck":
      return asking(predicate.subject, "truthy", !predicate.negated);
    case "nullCheck":
      return asking(predicate.subject, "present", predicate.negated);
    case "propertyExists":
      return asking(predicate.subject, "present", !predicate.negated, predicate.property);
    case "typeCheck":
      return asking(predicate.subject, "other");
    case "call":
      return { all: [{}, ...predicate.args.map((argument) => asking(argument, "other"))] };
    case "comparison": {
      const { left, op, right } = predicate;
      const [subject, other] = left.type === "literal" ? [right, left] : [left, right];
      if (other.type !== "literal") return { all: [asking(left, "other"), asking(right, "other")] };
      const part = partOf(subject, http, []);
      return { test: part && { part, asks: "compare", op: subject === left ? op : MIRRORED[op], value: other.value } };
    }
    case "opaque":
      return STATUS_IN_TEXT.test(predicate.sourceText) ? { test: { part: { of: "status" }, asks: "other" } } : {};
    default:
      return {};
  }
}

function isCatch(predicate: Predicate): boolean {
  return predicate.type === "opaque" && predicate.sourceText === "catch";
}

function partOf(value: ValueRef, http: Endpoint["http"], after: string[]): Part | undefined {
  if (value.type === "derived") return partOf(value.from, http, [...stepOf(value.derivation), ...after]);
  if (value.type !== "dependency" || (http.response ?? value.name) !== value.name) return undefined;
  const [first = "", ...path] = [...value.accessChain, ...after];
  if (first === "body" || http.bodyAccessors?.includes(first)) return { of: "body", path };
  if (first === "status" || (http.statusAccessors ?? ["statusCode"]).includes(first)) return { of: "status" };
  return (http.successAccessors ?? ["ok"]).includes(first) ? { of: "success" } : undefined;
}

function stepOf(derivation: Extract<ValueRef, { type: "derived" }>["derivation"]): string[] {
  if (derivation.type === "propertyAccess") return [derivation.property];
  if (derivation.type === "destructured") return [derivation.field];
  if (derivation.type === "indexAccess") return [String(derivation.index)];
  return derivation.type === "methodCall" ? [derivation.method] : [];
}

export function testsIn(guard: Guard): Test[] {
  if ("not" in guard) return testsIn(guard.not);
  if ("all" in guard) return guard.all.flatMap(testsIn);
  if ("any" in guard) return guard.any.flatMap(testsIn);
  return guard.test ? [guard.test] : [];
}

export function decide(guard: Guard, status: number, body: TypeShape): Verdict {
  if ("not" in guard) {
    const inner = decide(guard.not, status, body);
    return inner === undefined ? undefined : !inner;
  }
  if (!("all" in guard || "any" in guard)) return guard.test && runTest(guard.test, status, body);
  const decisive = "any" in guard;
  let whole: Verdict = !decisive;
  for (const operand of "any" in guard ? guard.any : guard.all) {
    const verdict = decide(operand, status, body);
    if (verdict === decisive) return decisive;
    if (verdict === undefined) whole = undefined;
  }
  return whole;
}

export function runTest(test: Test, status: number, body: TypeShape): Verdict {
  const { part } = test;
  const value = part.of === "status" ? status : status >= 200 && status < 300;
  const shape: TypeShape = part.of === "body" ? fieldOf(body, part.path) : { type: "literal", value };
  const [first, ...rest] = variantsOf(shape).map((variant) => runOn(test, variant));
  return rest.every((verdict) => verdict === first) ? first : undefined;
}

function runOn(test: Test, shape: TypeShape): Verdict {
  if (shape.type === "unknown" || shape.type === "ref" || test.asks === "other") return undefined;
  if (test.asks === "compare") {
    if (shape.type === "literal") return compare(shape.value, test.op, test.value);
    return isNothing(shape) ? compare(null, test.op, test.value) : undefined;
  }
  if (isNothing(shape)) return false;
  if (test.asks === "present") return true;
  if (shape.type === "literal") return Boolean(shape.value);
  return shape.type === "record" && Object.keys(shape.properties).length > 0 ? true : undefined;
}

function compare(left: unknown, op: Comparison, right: unknown): Verdict {
  // Some clients give the status as text.
  if (op === "eq" || op === "neq") return (String(left) === String(right)) === (op === "eq");
  if (left === null) return false;
  const difference = Number(left) - Number(right);
  if (Number.isNaN(difference)) return undefined;
  return { gt: difference > 0, gte: difference >= 0, lt: difference < 0, lte: difference <= 0 }[op];
}
