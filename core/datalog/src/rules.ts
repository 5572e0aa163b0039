export type Constant = string | number;
export type Tuple = readonly Constant[];

export interface Variable {
  readonly variable: string;
}

export type Term = Constant | Variable;

export interface Atom {
  readonly relation: string;
  readonly terms: readonly Term[];
}

export interface Literal extends Atom {
  readonly negated?: boolean;
}

export interface Rule {
  /** Names the rule in errors and profiles. */
  readonly name: string;
  readonly head: Atom;
  readonly body: readonly Literal[];
}

/** Thrown for rules that have no well-defined result, or facts that do not fit them. */
export class InvalidRules extends Error {
  override readonly name = "InvalidRules";
}

export function variable(name: string): Variable {
  return { variable: name };
}

export function atom(relation: string, ...terms: Term[]): Atom {
  return { relation, terms };
}

export function not(negated: Atom): Literal {
  return { ...negated, negated: true };
}

export function rule(name: string, head: Atom, ...body: Literal[]): Rule {
  return { name, head, body };
}

export function isVariable(term: Term): term is Variable {
  return typeof term === "object";
}

export function variablesOf({ terms }: Atom): string[] {
  return terms.filter(isVariable).map((term) => term.variable);
}
