// Binary decision diagrams, which say whether a path is possible. The newest variable is on top, so that adding a
// test to a path costs one node. Nodes are interned in their variable, and are collected with it.
import { Exhausted, LIMITS } from "../limits.js";

interface Variable {
  readonly order: number;
  readonly nodes: Map<Bdd, Map<Bdd, Bdd>>;
}

export class Bdd {
  negation: Bdd | undefined;
  conjunctions: Map<Bdd, Bdd> | undefined;
  constructor(
    readonly variable: Variable,
    readonly low: Bdd,
    readonly high: Bdd,
  ) {}
}

const TERMINAL: Variable = { order: 0, nodes: new Map() };
export const FALSE = new Bdd(TERMINAL, undefined as never, undefined as never);
export const TRUE = new Bdd(TERMINAL, FALSE, FALSE);
FALSE.negation = TRUE;
TRUE.negation = FALSE;

let variables = 0;
let work = 0;

export function resetWork(): void {
  work = 0;
}

export function fresh(): Bdd {
  return node({ order: ++variables, nodes: new Map() }, FALSE, TRUE);
}

export function not(a: Bdd): Bdd {
  if (a.negation) return a.negation;
  const result = node(a.variable, not(a.low), not(a.high));
  a.negation = result;
  result.negation = a;
  return result;
}

export function and(a: Bdd, b: Bdd): Bdd {
  if (a === b || b === TRUE) return a;
  if (a === TRUE) return b;
  if (a === FALSE || b === FALSE || a.negation === b) return FALSE;
  if (a.variable.order < b.variable.order) return and(b, a);
  const known = a.conjunctions?.get(b);
  if (known) return known;
  if (++work > LIMITS.logicNodes) throw new Exhausted("it has too many paths");
  const same = a.variable === b.variable;
  const result = node(a.variable, and(a.low, same ? b.low : b), and(a.high, same ? b.high : b));
  a.conjunctions ??= new Map();
  a.conjunctions.set(b, result);
  return result;
}

export function or(a: Bdd, b: Bdd): Bdd {
  return not(and(not(a), not(b)));
}

export function implies(a: Bdd, b: Bdd): boolean {
  return and(a, b) === a;
}

export function meets(a: Bdd, b: Bdd): boolean {
  return and(a, b) !== FALSE;
}

function node(variable: Variable, low: Bdd, high: Bdd): Bdd {
  if (low === high) return low;
  let byHigh = variable.nodes.get(low);
  if (!byHigh) {
    byHigh = new Map();
    variable.nodes.set(low, byHigh);
  }
  let result = byHigh.get(high);
  if (!result) {
    result = new Bdd(variable, low, high);
    byHigh.set(high, result);
  }
  return result;
}
