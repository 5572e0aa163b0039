import { boundaryLabel } from "@suss/behavioral-ir";
import type { Finding, FindingSide } from "./finding.js";

/** The key under which rules and changed boundaries know a finding's boundary. */
export function findingBoundaryKey({ boundary, provider, consumer }: Finding): string {
  const variable = boundary.semantics.name === "runtime-config" ? (consumer.field ?? provider.field) : undefined;
  return variable ? `runtime-config ${variable}` : boundaryLabel(boundary);
}

/** Equal for the same finding in two runs. Lines stay out of it, and so does the template that declares a resource. */
export function findingIdentity(finding: Finding): string {
  const isDeployed = finding.boundary.semantics.name !== "rest";
  const side = ({ summary, location, transitionId }: FindingSide): string[] => {
    const isDeclared = isDeployed && /^[\w-]+:/.test(location.file);
    return [isDeclared ? summary.replace(/^.*(::|\/)/, "") : summary, transitionId ?? ""];
  };
  const { kind, provider, consumer } = finding;
  return JSON.stringify([
    kind,
    findingBoundaryKey(finding),
    ...side(provider),
    ...side(consumer),
    oneLine(finding.description),
  ]);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
