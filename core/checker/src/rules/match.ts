import { normalizePath, spelledRoute } from "@suss/behavioral-ir";
import type { IntentFinding } from "@suss/intent-ir";
import type { Finding, FindingSide } from "../finding.js";
import { findingBoundaryKey, oneLine } from "../identity.js";
import { withoutHoleNames } from "../touches.js";
import type { RuleSelector } from "./schema.js";

export type AnyFinding = Finding | IntentFinding;

export const isIntent = (finding: AnyFinding): finding is IntentFinding => typeof finding.boundary === "string";

export function boundaryOf(finding: AnyFinding): string {
  return isIntent(finding) ? finding.boundary : findingBoundaryKey(finding);
}

/** Equal for two spellings of one boundary. */
export function canonicalBoundary(typed: string): string {
  const spelling = typed.normalize();
  const route = spelledRoute(spelling);
  return route ? withoutHoleNames(`${route.method} ${normalizePath(route.path)}`) : spelling;
}

/** Whether every key that the rule states is true of the finding. */
export function selects(rule: RuleSelector, finding: AnyFinding): boolean {
  if (rule.kind !== undefined && rule.kind !== finding.kind) return false;
  if (rule.boundary !== undefined && !boundariesOf(finding).includes(canonicalBoundary(rule.boundary))) return false;
  const text = isIntent(finding) ? finding.message : finding.description;
  if (rule.description !== undefined && oneLine(rule.description) !== oneLine(text)) return false;
  if (isIntent(finding)) {
    const scenarioFits = rule.scenario === undefined || rule.scenario === finding.scenario?.title;
    return scenarioFits && !rule.provider && !rule.consumer && !rule.deployments;
  }
  return (
    rule.scenario === undefined &&
    sideFits(rule.provider, finding.provider, finding.sources) &&
    sideFits(rule.consumer, finding.consumer) &&
    (!rule.deployments || coversDeployments(rule.deployments, finding))
  );
}

/** A finding about a variable is at that variable, and also at the runtime that lacks it. */
export function boundariesOf(finding: AnyFinding): string[] {
  const semantics = isIntent(finding) ? undefined : finding.boundary.semantics;
  const runtime = semantics?.name === "runtime-config" ? semantics.instanceName : undefined;
  return [...new Set([canonicalBoundary(boundaryOf(finding)), ...(runtime ? [`runtime-config:${runtime}`] : [])])];
}

function sideFits(stated: RuleSelector["provider"], side: FindingSide, sources: readonly string[] = []): boolean {
  const { summary, transitionId, field } = stated ?? {};
  return (
    (summary === undefined || summary === side.summary || sources.includes(summary)) &&
    (transitionId === undefined || (side.transitionIds ?? [side.transitionId]).includes(transitionId)) &&
    (field === undefined || field === side.field)
  );
}

function coversDeployments(accepted: readonly string[], { boundary, provider, sources }: Finding): boolean {
  const named = (ref: string): boolean => accepted.some((name) => ref === name || ref.endsWith(`::${name}`));
  return boundary.semantics.name === "runtime-config" && (sources ?? [provider.summary]).every(named);
}
