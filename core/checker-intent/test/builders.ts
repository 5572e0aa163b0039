import type {
  BehavioralSummary,
  BoundaryBinding,
  Effect,
  Output,
  Predicate,
  Semantics,
  Transition,
  TypeShape,
} from "@suss/behavioral-ir";
import type { BoundaryDoc, IntentResult, Outcome, PrdDoc, Scenario } from "@suss/intent-ir";

export const bound = (semantics: Semantics): BoundaryBinding => ({ transport: "http", semantics, recognition: "test" });

export function unit(
  name: string,
  transitions: Transition[],
  rest: Partial<BehavioralSummary> = {},
): BehavioralSummary {
  return {
    kind: "library",
    location: { file: `src/${name}.ts`, range: { start: 1, end: 9 }, exportName: name },
    identity: { id: name, name, exportPath: null, boundaryBinding: null },
    inputs: [],
    transitions,
    gaps: [],
    confidence: { source: "inferred_static", level: "high" },
    ...rest,
  };
}

export function serving(semantics: Semantics, transitions: Transition[], rest: Partial<BehavioralSummary> = {}) {
  const identity = { id: "serve", name: "serve", exportPath: null, boundaryBinding: bound(semantics) };
  return unit("serve", transitions, { kind: "handler", identity, ...rest });
}

export const route = (transitions: Transition[], rest?: Partial<BehavioralSummary>): BehavioralSummary =>
  serving({ name: "rest", method: "GET", path: "/orders/:id" }, transitions, rest);

export function path(output: Output, rest: Partial<Transition> = {}): Transition {
  return { id: "t", conditions: [], output, effects: [], location: { start: 3, end: 3 }, isDefault: false, ...rest };
}

export function responds(status: number, rest: Partial<Transition> & { body?: TypeShape } = {}): Transition {
  const { body = null, ...others } = rest;
  return path({ type: "response", statusCode: { type: "literal", value: status }, body, headers: {} }, others);
}

export function access(kind: "read" | "write", container: string, fields = ["*"], selector?: string[]) {
  return {
    type: "interaction",
    callee: `db.${container}.${kind}`,
    binding: bound({ name: "storage", storageSystem: "postgresql", scope: "default", container, accessPath: null }),
    interaction: { class: "storage-access", kind, fields, selector },
  } satisfies Effect;
}

export const calls = (summary: string): Effect => ({
  type: "invocation",
  callee: summary,
  args: [],
  async: false,
  summary,
});

export const missing = (callee: string, ...accessChain: string[]): Predicate => ({
  type: "truthinessCheck",
  subject: { type: "dependency", name: callee, accessChain },
  negated: true,
});

export const not = (operand: Predicate): Predicate => ({ type: "negation", operand });

export const outcome = (status: number, rest: Partial<Outcome> = {}): Outcome => ({
  id: `s${status}`,
  when: "it is so",
  response: { status },
  ...rest,
});

export function doc(transitions: Outcome[], rest: Partial<BoundaryDoc> = {}): BoundaryDoc {
  const boundary = { semantics: "rest", method: "get", path: "/orders/{orderId}" } as const;
  return { kind: "boundary", name: "order", purpose: "p", audience: "a", boundary, transitions, ...rest };
}

export function prd(...scenarios: Partial<Scenario>[]): PrdDoc {
  const whole = scenarios.map((scenario) => ({ when: "w", expect: "e", ...scenario }));
  return { kind: "prd", title: "Orders", purpose: "p", audience: "a", scenarios: whole };
}

/** Everything that a result says, one short line each. */
export function said({ findings, unchecked }: IntentResult): string[] {
  return [
    ...findings.map(({ severity, kind, intent }) => [severity, kind, intent.outcomeId].filter(Boolean).join(" ")),
    ...unchecked.map(({ reason }) => `unchecked ${reason}`),
  ];
}
