import type { Output } from "@suss/behavioral-ir";
import {
  CHANGE_VERBS,
  type Change,
  type ChangeVerb,
  describeEffect,
  type EffectLine,
  type ListedOutcome,
  type Outcome,
} from "@suss/intent-ir";

/** An entry of either list, taken apart. `boundary` is its subject, or the `at` of its effect. */
export interface Entry {
  verb: ChangeVerb;
  boundary: string | undefined;
  effect: EffectLine | undefined;
  outcomes: readonly ListedOutcome[];
}

const SIGNS = { adds: "+", removes: "-", changes: "~" };

export function entryOf(change: Omit<Change, "asked" | "note">): Entry {
  const verb = CHANGE_VERBS.find((name) => change[name] !== undefined) ?? "changes";
  const [subject, outcomes] = [change[verb], change.outcomes ?? []];
  return typeof subject === "string"
    ? { verb, boundary: subject, effect: undefined, outcomes }
    : { verb, boundary: change.at, effect: subject, outcomes };
}

/** Such as `+ POST /orders responds 201, 409`. */
export function describeEntry({ verb, boundary, effect, outcomes }: Entry, label = boundary): string {
  const statuses = outcomes.filter((outcome) => typeof outcome === "number");
  const others = outcomes.filter((outcome) => typeof outcome !== "number").map(nameOutcome);
  const endings = [statuses.length > 0 && `responds ${statuses.join(", ")}`, ...others].filter(Boolean).join(", ");
  return [SIGNS[verb], label, effect && describeEffect(effect), endings].filter(Boolean).join(" ");
}

export function nameOutcome(outcome: ListedOutcome): string {
  return typeof outcome === "object" ? `throws ${outcome.throws}` : String(outcome);
}

export function endingOf(outcome: ListedOutcome): Pick<Outcome, "response" | "returns" | "throws"> {
  if (typeof outcome === "number") return { response: { status: outcome } };
  if (typeof outcome === "object") return { throws: { errorType: outcome.throws } };
  return { [outcome]: {} };
}

export function isListed(output: Output, outcome: ListedOutcome): boolean {
  if (outcome === "returns") return output.type === "return" || output.type === "void";
  if (typeof outcome === "number") {
    return output.type === "response" && output.statusCode?.type === "literal" && output.statusCode.value === outcome;
  }
  return (
    output.type === "throw" && (outcome === "throws" || (output.exceptionType ?? outcome.throws) === outcome.throws)
  );
}
