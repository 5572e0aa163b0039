// Holds a summary against what the program did.
import {
  type BehavioralSummary,
  type Predicate,
  readMetadata,
  type Transition,
  type TypeShape,
  type ValueRef,
} from "@suss/behavioral-ir";
import { PARAMETERS, type Query } from "./program.js";
import type { Observed } from "./targets/target.js";

/** Undefined when it cannot be told from the query. */
type Truth = boolean | undefined;
const UNKNOWN = Symbol("unknown");

export interface Verdict {
  /** What the run disproves. */
  readonly disproved?: string;
  /** A transition whose conditions all hold said what happened. */
  readonly isDecided: boolean;
}

export function judge({ transitions, gaps }: BehavioralSummary, query: Query, observed: Observed): Verdict {
  const rated = transitions.map((transition) => ({
    transition,
    holds: allHold(transition.conditions, query),
  }));
  // A wrapper's outcomes come first, and a request that one of them takes never reaches the later steps.
  const first = rated.find((each) => each.holds);
  const certain = rated.filter((each) => each.holds && first && stepOf(each.transition) === stepOf(first.transition));
  const wrong = certain.find(({ transition }) => !fits(transition, observed));
  const isPreceded =
    first !== undefined &&
    rated
      .slice(0, rated.indexOf(first))
      .some(
        (each) =>
          each.holds !== false &&
          stepOf(each.transition) !== stepOf(first.transition) &&
          fits(each.transition, observed),
      );
  const said = `${JSON.stringify(query)} gave ${JSON.stringify(observed)}`;
  if (wrong && !isPreceded) return { disproved: `${said}, but ${wrong.transition.id} holds`, isDecided: true };
  const isExplained = gaps.length > 0 || rated.some((each) => each.holds !== false && fits(each.transition, observed));
  return {
    ...(!isExplained && { disproved: `${said}, which no transition allows` }),
    isDecided: certain.length > 0 && !wrong,
  };
}

export function allHold(conditions: readonly Predicate[], query: Query): Truth {
  return all(conditions.map((each) => holds(each, query)));
}

function stepOf(transition: Transition): string {
  return JSON.stringify(readMetadata(transition, "wrappers").from ?? null);
}

function fits({ output }: Transition, { status, body }: Observed): boolean {
  if (output.type !== "response" || output.statusCode?.type !== "literal" || output.statusCode.value !== status)
    return false;
  return output.body === null || hasShape(body, output.body);
}

function hasShape(value: unknown, shape: TypeShape): boolean {
  switch (shape.type) {
    case "union":
      return shape.variants.some((variant) => hasShape(value, variant));
    case "literal":
      return value === shape.value;
    case "record": {
      const fields: Record<string, unknown> = Object(value);
      const hasOthers = !shape.spreads && Object.keys(fields).some((name) => !(name in shape.properties));
      return (
        typeof value === "object" &&
        !hasOthers &&
        Object.entries(shape.properties).every(([name, field]) => hasShape(fields[name], field))
      );
    }
    case "text":
      return typeof value === "string";
    case "boolean":
    case "undefined":
      return typeof value === shape.type;
    default:
      return true;
  }
}

function holds(predicate: Predicate, query: Query): Truth {
  const about = (ref: ValueRef, test: (value: unknown) => boolean): Truth => {
    const value = valueIn(ref, query);
    return value === UNKNOWN ? undefined : test(value);
  };
  switch (predicate.type) {
    case "negation":
      return not(holds(predicate.operand, query));
    case "compound": {
      const operands = predicate.operands.map((each) => holds(each, query));
      return predicate.op === "and" ? all(operands) : not(all(operands.map(not)));
    }
    case "truthinessCheck":
      return about(predicate.subject, (value) => Boolean(value) !== predicate.negated);
    case "nullCheck":
      return about(predicate.subject, (value) => (value === null) !== predicate.negated);
    case "comparison": {
      const right = valueIn(predicate.right, query);
      const isEquality = predicate.op === "eq" || predicate.op === "neq";
      return right === UNKNOWN || !isEquality
        ? undefined
        : about(predicate.left, (left) => (left === right) === (predicate.op === "eq"));
    }
    default:
      // No generated program calls anything that can fail.
      return predicate.type === "opaque" && predicate.sourceText === "catch" ? false : undefined;
  }
}

function valueIn(ref: ValueRef, query: Query): unknown {
  if (ref.type === "literal") return ref.value;
  const name = PARAMETERS.find((each) => ref.type === "input" && each === (ref.path.at(-1) ?? ref.inputRef));
  return name ? (query[name] ?? null) : UNKNOWN;
}

function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

function all(truths: readonly Truth[]): Truth {
  return truths.includes(false) ? false : truths.includes(undefined) ? undefined : true;
}
