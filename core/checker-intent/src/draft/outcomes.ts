import { type BehavioralSummary, inlineDefinitions, type Transition } from "@suss/behavioral-ir";
import type { BodyShape, EffectLine, Outcome } from "@suss/intent-ir";
import { bodyOf, exitCodeOf, statusOf } from "../boundary/matching.js";
import { type Access, accessesOf, isWorthListing } from "../code/accesses.js";
import { draftBody } from "./body.js";
import { outcomeId } from "./names.js";
import { draftWhen } from "./when.js";

/** A path as an outcome, unless the format has no way to state its ending. Its id may not be unique yet. */
export function draftOutcome(transition: Transition, unit: BehavioralSummary): Outcome | undefined {
  const ending = draftEnding(transition, unit);
  if (!ending) return undefined;
  const results = draftResults(transition);
  return {
    id: outcomeId(ending),
    when: draftWhen(transition, unit),
    ...ending,
    ...(results.length > 0 && { results }),
  };
}

function draftEnding(transition: Transition, unit: BehavioralSummary): Partial<Outcome> | undefined {
  const { output } = transition;
  const status = statusOf(output);
  const exits = exitCodeOf(output, unit);
  if (status !== undefined) {
    return status >= 100 && status <= 599 ? { response: { status, ...bodyIn(transition, unit) } } : undefined;
  }
  if (exits !== undefined) return exits >= 0 && exits <= 255 ? { exits } : undefined;
  if (output.type === "throw") return { throws: output.exceptionType ? { errorType: output.exceptionType } : {} };
  return output.type === "return" || output.type === "void" ? { returns: bodyIn(transition, unit) } : undefined;
}

function bodyIn({ output }: Transition, unit: BehavioralSummary): { body?: BodyShape } {
  const shape = bodyOf(output);
  const body = shape && draftBody(inlineDefinitions(shape, unit.definitions));
  return body && body.type !== "unknown" ? { body } : {};
}

/** One line for each verb and boundary, from the access that says the most. */
function draftResults(transition: Transition): EffectLine[] {
  const fullest = new Map<string, EffectLine>();
  const detail = (line?: EffectLine): number => (line ? Object.keys(line).length : 0);
  for (const access of accessesOf(transition).filter(isWorthListing)) {
    const [key, line] = [`${access.verbs[0]} ${access.label}`, draftLine(access)];
    if (detail(line) > detail(fullest.get(key))) fullest.set(key, line);
  }
  return [...fullest.values()];
}

function draftLine({ verbs: [verb], label, fields, selector }: Access): EffectLine {
  const stated = (columns: readonly string[]): boolean => columns.length > 0 && !columns.includes("*");
  return {
    [verb]: label,
    ...(stated(fields) && { fields: [...fields] }),
    ...(stated(selector) && { by: [...selector] }),
  };
}
