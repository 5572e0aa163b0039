import { type Plan, planJoin, runJoin } from "./join.js";
import { Database } from "./relation.js";
import { InvalidRules, type Rule, type Tuple } from "./rules.js";
import { aritiesOf, assertSafe, stratify } from "./validate.js";

/** The given tuples of each relation. */
export type Facts = Readonly<Record<string, Iterable<Tuple>>>;

export interface RuleProfile {
  rule: string;
  /** How many times the rule's body was joined. */
  runs: number;
  /** How many new tuples it added. */
  derived: number;
  milliseconds: number;
}

export interface Evaluation {
  /** A relation's given tuples, then the derived ones, in an order that depends only on the input. */
  tuples(relation: string): readonly Tuple[];
  /** One entry per rule, in the order of evaluation. */
  readonly profile: readonly RuleProfile[];
}

interface Join {
  readonly plan: Plan;
  readonly profile: RuleProfile;
}

/** Derives everything that follows from the facts. Throws `InvalidRules` before doing any work on bad rules. */
export function evaluate(rules: readonly Rule[], facts: Facts): Evaluation {
  for (const rule of rules) assertSafe(rule);
  const strata = stratify(rules);
  const database = load(facts, aritiesOf(rules));
  const profile = strata.flatMap((stratum) => saturate(stratum, database));
  return { tuples: (relation) => database.relation(relation).tuples, profile };
}

function load(facts: Facts, arities: ReadonlyMap<string, number>): Database {
  const database = new Database();
  for (const [name, tuples] of Object.entries(facts)) {
    const arity = arities.get(name);
    for (const tuple of tuples) {
      if (arity !== undefined && tuple.length !== arity) {
        throw new InvalidRules(
          `The rules give ${name} ${arity} terms, but one of its facts is ${JSON.stringify(tuple)}.`,
        );
      }
      database.relation(name).add(tuple);
    }
  }
  return database;
}

/** Semi-naive: after one full round, a rule is only joined starting from tuples that the last round added. */
function saturate(rules: readonly Rule[], database: Database): RuleProfile[] {
  const heads = new Set(rules.map(({ head }) => head.relation));
  const full: Join[] = rules.map((rule) => ({
    plan: planJoin(rule),
    profile: { rule: rule.name, runs: 0, derived: 0, milliseconds: 0 },
  }));
  const incremental: Join[] = full.flatMap(({ plan: { rule }, profile }) =>
    rule.body.filter(({ relation }) => heads.has(relation)).map((first) => ({ plan: planJoin(rule, first), profile })),
  );

  let recent = round(full, database, database);
  while (!recent.isEmpty) recent = round(incremental, database, recent);
  return full.map(({ profile }) => profile);
}

function round(joins: readonly Join[], database: Database, recent: Database): Database {
  const added = new Database();
  for (const { plan, profile } of joins) {
    const started = performance.now();
    const name = plan.rule.head.relation;
    for (const tuple of runJoin(plan, database, recent)) {
      if (!database.relation(name).add(tuple)) continue;
      added.relation(name).add(tuple);
      profile.derived += 1;
    }
    profile.runs += 1;
    profile.milliseconds += performance.now() - started;
  }
  return added;
}
