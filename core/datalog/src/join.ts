import type { Database, Relation } from "./relation.js";
import { type Constant, isVariable, type Literal, type Rule, type Term, type Tuple, variablesOf } from "./rules.js";

/** One literal of a body, with its columns split by whether earlier steps have settled them. */
interface Step {
  readonly literal: Literal;
  readonly knownColumns: readonly number[];
  readonly knownTerms: readonly Term[];
  /** `repeated` marks a variable's second use in this literal, as in `edge(x, x)`. */
  readonly open: readonly { column: number; variable: string; repeated: boolean }[];
}

export interface Plan {
  readonly rule: Rule;
  readonly steps: readonly Step[];
}

/** Orders a body: `first` if given, then each negation as soon as it is ground, then the most constrained atom. */
export function planJoin(rule: Rule, first?: Literal): Plan {
  const bound = new Set<string>();
  const waiting = [...rule.body];
  const steps: Step[] = [];
  for (let next = first ?? cheapest(waiting, bound); next; next = cheapest(waiting, bound)) {
    waiting.splice(waiting.indexOf(next), 1);
    steps.push(stepFor(next, bound));
    for (const name of variablesOf(next)) bound.add(name);
  }
  return { rule, steps };
}

/** Every head tuple that the plan yields. Its first step reads `recent`, the others all of `database`. */
export function runJoin({ rule, steps }: Plan, database: Database, recent: Database): Tuple[] {
  const sources: Relation[] = steps.map(({ literal }, at) => (at === 0 ? recent : database).relation(literal.relation));
  const bindings = new Map<string, Constant | undefined>();
  const ground = (terms: readonly Term[]): Tuple =>
    terms.flatMap((term) => (isVariable(term) ? (bindings.get(term.variable) ?? []) : term));
  const results: Tuple[] = [];

  const bind = ({ open }: Step, tuple: Tuple): boolean => {
    for (const { column, variable, repeated } of open) {
      if (repeated && bindings.get(variable) !== tuple[column]) return false;
      bindings.set(variable, tuple[column]);
    }
    return true;
  };

  const visit = (at: number): void => {
    const step = steps[at];
    const source = sources[at];
    if (!step || !source) {
      results.push(ground(rule.head.terms));
    } else if (step.literal.negated) {
      if (!source.has(ground(step.knownTerms))) visit(at + 1);
    } else {
      for (const tuple of source.matching(step.knownColumns, ground(step.knownTerms))) {
        if (bind(step, tuple)) visit(at + 1);
      }
    }
  };

  visit(0);
  return results;
}

function cheapest(waiting: readonly Literal[], bound: ReadonlySet<string>): Literal | undefined {
  const filter = waiting.find((literal) => variablesOf(literal).every((name) => bound.has(name)));
  if (filter) return filter;
  const known = ({ terms }: Literal): number => terms.filter((term) => isKnown(term, bound)).length;
  return waiting.filter(({ negated }) => !negated).sort((a, b) => known(b) - known(a))[0];
}

function stepFor(literal: Literal, bound: ReadonlySet<string>): Step {
  const terms = [...literal.terms.entries()];
  const known = terms.filter(([, term]) => isKnown(term, bound));
  const seen = new Set<string>();
  const open = terms.flatMap(([column, term]) => {
    if (!isVariable(term) || bound.has(term.variable)) return [];
    const repeated = seen.has(term.variable);
    seen.add(term.variable);
    return { column, variable: term.variable, repeated };
  });
  return { literal, knownColumns: known.map(([column]) => column), knownTerms: known.map(([, term]) => term), open };
}

function isKnown(term: Term, bound: ReadonlySet<string>): boolean {
  return !isVariable(term) || bound.has(term.variable);
}
