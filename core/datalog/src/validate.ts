import { InvalidRules, type Rule, variablesOf } from "./rules.js";

/** A variable that no positive atom binds would range over every constant there is. */
export function assertSafe({ name, head, body }: Rule): void {
  const bound = new Set(body.filter((literal) => !literal.negated).flatMap(variablesOf));
  for (const needy of [head, ...body.filter((literal) => literal.negated)]) {
    const free = variablesOf(needy).find((variable) => !bound.has(variable));
    if (free === undefined) continue;
    throw new InvalidRules(`Rule "${name}" is unsafe: no positive atom binds ${free}, which ${needy.relation} uses.`);
  }
}

export function aritiesOf(rules: readonly Rule[]): Map<string, number> {
  const arities = new Map<string, number>();
  for (const { name, head, body } of rules) {
    for (const { relation, terms } of [head, ...body]) {
      const arity = arities.get(relation) ?? terms.length;
      if (arity !== terms.length) {
        throw new InvalidRules(`Rule "${name}" gives ${relation} ${terms.length} terms; elsewhere it has ${arity}.`);
      }
      arities.set(relation, arity);
    }
  }
  return arities;
}

/** Groups the rules so that a relation is complete before any rule negates it. */
export function stratify(rules: readonly Rule[]): Rule[][] {
  for (const candidate of rules) assertNoNegativeCycle(candidate, rules);

  const levels = new Map<string, number>();
  const levelOf = (relation: string): number => levels.get(relation) ?? 0;
  for (let raised = true; raised; ) {
    raised = false;
    for (const { head, body } of rules) {
      const needed = Math.max(0, ...body.map(({ relation, negated }) => levelOf(relation) + (negated ? 1 : 0)));
      if (needed <= levelOf(head.relation)) continue;
      levels.set(head.relation, needed);
      raised = true;
    }
  }
  const count = Math.max(0, ...levels.values()) + 1;
  return Array.from({ length: count }, (_, level) => rules.filter(({ head }) => levelOf(head.relation) === level));
}

function assertNoNegativeCycle({ name, head, body }: Rule, rules: readonly Rule[]): void {
  for (const { relation, negated } of body) {
    if (!negated || !dependenciesOf(relation, rules).has(head.relation)) continue;
    throw new InvalidRules(
      `Rule "${name}" cannot be stratified: it derives ${head.relation} by negating ${relation}, which depends on ${head.relation}.`,
    );
  }
}

function dependenciesOf(start: string, rules: readonly Rule[]): Set<string> {
  const found = new Set([start]);
  for (const relation of found) {
    for (const { head, body } of rules) {
      if (head.relation === relation) for (const literal of body) found.add(literal.relation);
    }
  }
  return found;
}
