import type { Predicate, ValueRef } from "@suss/behavioral-ir";
import type { RawCondition } from "@suss/extractor";
import { LIMITS } from "../limits.js";
import { withoutRepeats } from "./simplify.js";

const TEXT_LENGTH = 240;
const BRIEF_SIZE = 3;
const MOST_PARTS = 64;
const MANY = "many conditions";
export const CUT_SHORT = "an earlier check ends it";
const OPERATORS = { eq: "==", neq: "!=", gt: ">", gte: ">=", lt: "<", lte: "<=" };

export function opaque(sourceText: string): Predicate {
  return { type: "opaque", sourceText: shorten(sourceText), reason: "dynamicValue" };
}

export function manyConditions(): Predicate {
  return opaque(MANY);
}

/** For predicates that chance decides, whether they hold in the normal course of things, where no call fails. */
const usually = new WeakMap<Predicate, boolean>();

export function unusual(sourceText: string): Predicate {
  const predicate = opaque(sourceText);
  usually.set(predicate, false);
  return predicate;
}

function usualTruth(predicate: Predicate): boolean | undefined {
  if (predicate.type === "opaque" || predicate.type === "compound") return usually.get(predicate);
  const inner = predicate.type === "negation" ? usualTruth(predicate.operand) : undefined;
  return inner === undefined ? undefined : !inner;
}

export function isUpToChance(predicate: Predicate): boolean {
  return usualTruth(predicate) !== undefined;
}

/** Whether a condition needs saying: those that hold in the normal course of things do not. */
export function needsSaying({ predicate, positive }: RawCondition): boolean {
  return usualTruth(predicate) !== positive;
}

export function condition(predicate: Predicate, text?: string): RawCondition {
  const inner = predicate.type === "negation" ? predicate.operand : predicate;
  const isBetterQuoted = text !== undefined && inner.type === "opaque" && inner.sourceText === MANY;
  if (fits(predicate) && !isBetterQuoted)
    return { text: text ?? shorten(predicateText(predicate)), positive: true, predicate };
  const sourceText = shorten(text ?? MANY);
  const whole: Predicate = { type: "opaque", sourceText, reason: "complexExpression" };
  const truth = usualTruth(predicate);
  if (truth !== undefined) usually.set(whole, truth);
  return { text: sourceText, positive: true, predicate: whole };
}

/** A condition of more than a few tests, as its text alone. */
export function brief(of: RawCondition): RawCondition {
  return fits(of.predicate, BRIEF_SIZE) ? of : inWords(of);
}

export function inWords({ text, positive }: RawCondition): RawCondition {
  return { text, positive, predicate: { type: "opaque", sourceText: text, reason: "complexExpression" } };
}

export function compound(op: "and" | "or", parts: readonly Predicate[]): Predicate {
  const all: Predicate[] = [];
  for (const part of parts) {
    if (part.type === "compound" && part.op === op) all.push(...part.operands);
    else all.push(part);
  }
  const telling = op === "and" ? all.filter((part) => usualTruth(part) !== true) : all;
  const said = telling.length > 0 ? telling : all.slice(0, 1);
  const operands = said.length > LIMITS.conditionSize ? said : withoutRepeats(op, said);
  if (operands.length === 1) return operands[0] as Predicate;
  const whole: Predicate =
    operands.length > LIMITS.conditionSize ? manyConditions() : { type: "compound", op, operands };
  const truths = operands.map(usualTruth);
  const deciding = op === "or";
  if (truths.includes(deciding) || !truths.includes(undefined))
    usually.set(whole, truths.includes(deciding) ? deciding : !deciding);
  return whole;
}

/** Whether it stands for tests that were too many to spell out. */
export function isAbridged(predicate: Predicate): boolean {
  return (
    predicate.type === "opaque" &&
    (predicate.reason === "complexExpression" || [MANY, CUT_SHORT].includes(predicate.sourceText))
  );
}

export function predicateOf({ predicate, positive }: RawCondition): Predicate {
  return positive ? predicate : { type: "negation", operand: predicate };
}

/** One condition for a list of them. Undefined for an empty list. */
export function combine(op: "and" | "or", parts: readonly RawCondition[]): RawCondition | undefined {
  const telling = op === "and" ? parts.filter(needsSaying) : parts;
  if (telling.length <= 1) return telling[0] ?? parts[0];
  const texts = telling.map(({ text, positive }) => (positive ? `(${text})` : `!(${text})`));
  return condition(compound(op, telling.map(predicateOf)), shorten(texts.join(op === "and" ? " && " : " || ")));
}

/** A guard's words hold those of earlier guards, often several times over, so they could double with each one. */
export function abridged(parts: RawCondition[]): RawCondition[] {
  if (parts.length <= MOST_PARTS) return parts;
  const distinct = [...new Set(parts.toReversed())].reverse();
  return distinct.length <= MOST_PARTS ? distinct : [condition(manyConditions()), ...distinct.slice(1 - MOST_PARTS)];
}

/** The conditions under which not all of these hold. */
export function denial(parts: readonly RawCondition[]): RawCondition[] {
  const all = combine("and", parts);
  return all ? [{ ...all, positive: !all.positive }] : [];
}

export function shorten(text: string): string {
  if (text.length <= TEXT_LENGTH && !/\s\s|[\n\t]/.test(text)) return text;
  const flat = text.slice(0, TEXT_LENGTH * 4).replace(/\s{2,}|[^\S ]/g, " ");
  return flat.length > TEXT_LENGTH ? `${flat.slice(0, TEXT_LENGTH)}…` : flat;
}

export function refText(ref: ValueRef): string {
  switch (ref.type) {
    case "input":
      return [ref.inputRef, ...ref.path].join(".");
    case "dependency":
      return [ref.name, ...ref.accessChain].join(".");
    case "literal":
      return JSON.stringify(ref.value);
    case "state":
      return ref.name;
    case "unresolved":
      return ref.sourceText;
    case "derived": {
      const { derivation: step } = ref;
      if (step.type === "methodCall") return `${refText(ref.from)}.${step.method}(${step.args.join(", ")})`;
      if (step.type === "indexAccess") return `${refText(ref.from)}[${step.index}]`;
      if (step.type === "awaited") return refText(ref.from);
      return `${refText(ref.from)}.${step.type === "destructured" ? step.field : step.property}`;
    }
  }
}

function predicateText(predicate: Predicate): string {
  switch (predicate.type) {
    case "nullCheck":
      return `${refText(predicate.subject)} ${predicate.negated ? "!=" : "=="} null`;
    case "truthinessCheck":
      return `${predicate.negated ? "!" : ""}${refText(predicate.subject)}`;
    case "comparison":
      return `${refText(predicate.left)} ${OPERATORS[predicate.op]} ${refText(predicate.right)}`;
    case "typeCheck":
      return `${refText(predicate.subject)} is ${predicate.expectedType}`;
    case "propertyExists":
      return `${refText(predicate.subject)} ${predicate.negated ? "lacks" : "has"} ${predicate.property}`;
    case "compound":
      return `(${predicate.operands.map(predicateText).join(predicate.op === "and" ? " && " : " || ")})`;
    case "negation":
      return `!(${predicateText(predicate.operand)})`;
    case "call":
      return `${predicate.callee}(${predicate.args.map(refText).join(", ")})`;
    case "opaque":
      return predicate.sourceText;
  }
}

function fits(predicate: Predicate, size: number = LIMITS.conditionSize): boolean {
  return sizeOf(predicate, size) <= size;
}

/** How many tests it has. Predicates share their parts, so the count stops once it is past `limit`. */
export function sizeOf(predicate: Predicate, limit: number): number {
  if (predicate.type === "negation") return sizeOf(predicate.operand, limit);
  if (predicate.type !== "compound") return 1;
  let size = 0;
  for (const operand of predicate.operands) if (size <= limit) size += sizeOf(operand, limit - size);
  return size;
}
