import { type EffectLine, targetOf } from "./effect.js";
import type { Clause, Outcome } from "./outcome.js";
import { listOf } from "./rules.js";

/** An outcome in a line, such as `responds 404 when reads postgresql:plans finds nothing`. */
export function describeOutcome(outcome: Outcome): string {
  const does = [describeEnding(outcome), ...listOf(outcome.results).map(describeEffect)].filter(Boolean).join(", ");
  const when = listOf<string | Clause>(outcome.when).map(describeClause).join(" and ");
  return `${does} ${when === "otherwise" || when === "always" ? when : `when ${when}`}`.replace(/\s+/g, " ").trim();
}

export function describeEffect(line: EffectLine): string {
  const { verb, boundary } = targetOf(line) ?? {};
  const fields = line.fields?.length ? ` [${line.fields.join(", ")}]` : "";
  return `${verb} ${boundary}${fields}${line.by ? ` by ${listOf(line.by).join(", ")}` : ""}`;
}

export function describeClause(clause: string | Clause): string {
  if (typeof clause === "string") return clause;
  const target = targetOf(clause);
  const tests = (["finds", "is", "equals", "has", "where"] as const).filter((key) => clause[key] !== undefined);
  const subject = target ? `${target.verb} ${target.boundary}` : clause.input;
  return [subject, ...tests.map((key) => `${key} ${clause[key]}`)].join(" ");
}

function describeEnding({ response, returns, throws, exits }: Outcome): string | undefined {
  if (response) return `responds ${response.status}`;
  if (returns !== undefined) return "returns";
  if (throws !== undefined) return throws?.errorType ? `throws ${throws.errorType}` : "throws";
  return exits === undefined ? undefined : `exits ${exits}`;
}
