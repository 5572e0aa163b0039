// What the code and its documents disagree on, with the causes that run through a whole document taken together.
import { groupBy } from "../collections.js";
import { type Finding, finding } from "../finding.js";
import { contractName, misfit, neverProduced, providerViolations, undeclared } from "./contracts.js";
import type { Served } from "./document-pairing.js";
import { between } from "./endpoint.js";
import { contractOf, declaredBody } from "./responses.js";

/** A status that this many operations leave out is left out by habit, if fewer declare it. */
const HABIT = 10;

export function documentFindings(documents: readonly Served[][], incomplete = false): Finding[] {
  const findings = documents.flatMap((served) =>
    withHabitsAsInfo(
      served.flatMap((each) => operationFindings(each, incomplete)),
      served,
    ),
  );
  // A project may keep copies of one document, such as its source and the one that it serves.
  const copies = groupBy(findings, ({ kind, boundary, provider, description }) =>
    JSON.stringify([boundary, description, kind === "providerContractViolation" && provider]),
  );
  return [...copies.values()].map((group) =>
    group.length > 1 ? { ...group[0], sources: group.map(({ consumer }) => consumer.summary) } : group[0],
  );
}

function operationFindings({ operation, routes, mayBeServed }: Served, incomplete: boolean): Finding[] {
  if (operation.role !== "operation") return [];
  if (routes.length === 0) {
    const description = `No handler serves ${operation.key}, which ${contractName(operation)} declares`;
    const missing = finding("contractOperationUnimplemented", { ...between(operation, operation), description });
    return mayBeServed || incomplete || operation.http.integrated ? [] : [missing];
  }
  const [first = [], ...rest] = routes.map((route) => providerViolations(route, operation));
  return first.filter(({ description }) => rest.every((other) => other.some((f) => f.description === description)));
}

/** Many documents list no refusal that every route shares, or no failure at all. That is one choice, not a fault of each route. */
function withHabitsAsInfo(findings: Finding[], served: readonly Served[]): Finding[] {
  const operation = served[0]?.operation;
  if (!operation || findings.length < HABIT) return findings;
  const contracts = served.flatMap((each) => contractOf(each.operation) ?? []);
  const causeOf = ({ description }: Finding): string => description.replace(/: .*/s, "");
  const alike = groupBy(findings, causeOf);
  const habits = new Set<string>();
  for (let status = 300; status < 600; status++) {
    const description = undeclared(status, operation);
    const count = alike.get(description)?.length ?? 0;
    if (count >= HABIT && count > contracts.filter((each) => declaredBody(each, status)).length)
      habits.add(description);
    // Others list the same refusals for every operation.
    const unsent = neverProduced(status, operation);
    if ((alike.get(unsent)?.length ?? 0) >= HABIT) habits.add(unsent);
  }
  // A generator writes its own 422 for every operation, whatever the project's error handler sends.
  if ((alike.get(misfit(422, operation))?.length ?? 0) >= HABIT) habits.add(misfit(422, operation));
  return findings.map((each) => (habits.has(causeOf(each)) ? { ...each, severity: "info" } : each));
}
