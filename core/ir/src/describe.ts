import type { Output } from "./schema/output.js";
import type { Comparison, Derivation, Predicate, ValueRef } from "./schema/predicate.js";
import type { TypeShape } from "./schema/shape.js";

const OPERATORS: Record<Comparison, string> = { eq: "===", neq: "!==", gt: ">", gte: ">=", lt: "<", lte: "<=" };

/** A condition as reports spell it, in one notation for every language. */
export function describePredicate(predicate: Predicate): string {
  switch (predicate.type) {
    case "nullCheck":
      return `${describeValue(predicate.subject)} ${predicate.negated ? "!=" : "=="} null`;
    case "truthinessCheck":
      return `${predicate.negated ? "!" : ""}${describeValue(predicate.subject)}`;
    case "comparison":
      return `${describeValue(predicate.left)} ${OPERATORS[predicate.op]} ${describeValue(predicate.right)}`;
    case "typeCheck":
      return `${describeValue(predicate.subject)} is ${predicate.expectedType}`;
    case "propertyExists":
      return `${describeValue(predicate.subject)} ${predicate.negated ? "lacks" : "has"} ${predicate.property}`;
    case "compound":
      return predicate.operands.map(describeOperand).join(predicate.op === "and" ? " && " : " || ");
    case "negation":
      return describeNegation(predicate.operand);
    case "call":
      return `${predicate.callee}(${predicate.args.map(describeValue).join(", ")})`;
    case "opaque":
      return predicate.sourceText.replace(/\s+/g, " ");
  }
}

/** Several conditions that must all hold. */
export function describeConditions(conditions: readonly Predicate[]): string {
  const [only, ...others] = conditions;
  return only && others.length === 0 ? describePredicate(only) : conditions.map(describeOperand).join(" && ");
}

export function describeValue(value: ValueRef): string {
  switch (value.type) {
    case "input":
      // A parameter that holds one field of the request is named after it, and its path already says so.
      return (value.path[1] === value.inputRef ? value.path : [value.inputRef, ...value.path]).join(".");
    case "dependency":
      return [`${value.name}()`, ...value.accessChain].join(".");
    case "derived":
      return describeValue(value.from) + describeDerivation(value.derivation);
    case "literal":
      return JSON.stringify(value.value);
    case "state":
      return value.name;
    case "unresolved":
      return value.sourceText.replace(/\s+/g, " ");
  }
}

/** `404 { error }`, `throw RangeError`, `return null`. */
export function describeOutput(output: Output, describeShape: (shape: TypeShape) => string): string {
  const withShape = (head: string, shape: TypeShape | null | undefined): string =>
    shape ? `${head} ${describeShape(shape)}` : head;
  switch (output.type) {
    case "response":
      return withShape(output.statusCode ? describeValue(output.statusCode) : "?", output.body);
    case "throw":
      return `throw ${output.exceptionType ?? ""}`.trim();
    case "return":
      return withShape("return", output.value);
    case "render":
      return `render ${output.component}`;
    case "delegate":
      return `delegate ${output.to}`;
    case "emit":
      return withShape(`emit ${output.event}`, output.payload);
    case "exit":
      return output.code ? `exit ${describeValue(output.code)}` : "exit";
    case "void":
      return "void";
  }
}

function describeNegation(operand: Predicate): string {
  if (operand.type === "negation") return describePredicate(operand.operand);
  if ("negated" in operand) return describePredicate({ ...operand, negated: !operand.negated });
  return operand.type === "call" ? `!${describePredicate(operand)}` : `!(${describePredicate(operand)})`;
}

function describeOperand(operand: Predicate): string {
  if (operand.type === "negation" && operand.operand.type === "negation") {
    return describeOperand(operand.operand.operand);
  }
  const text = describePredicate(operand);
  const isLoose = operand.type === "compound" || (operand.type === "opaque" && /\|\||\bor\b|\?/.test(text));
  return isLoose ? `(${text})` : text;
}

function describeDerivation(derivation: Derivation): string {
  switch (derivation.type) {
    case "propertyAccess":
      return `.${derivation.property}`;
    case "destructured":
      return `.${derivation.field}`;
    case "methodCall":
      return `.${derivation.method}(${derivation.args.join(", ")})`;
    case "indexAccess":
      return `[${derivation.index}]`;
    case "awaited":
      return "";
  }
}
