import type { Comparison, Predicate, ValueRef } from "@suss/behavioral-ir";
import { type Condition, conjunctsOf, unwind } from "../code/conditions.js";

const RELATIONS: Record<Comparison, [holds: string, fails: string]> = {
  eq: ["is", "is not"],
  neq: ["is not", "is"],
  gt: ["is more than", "is at most"],
  gte: ["is at least", "is less than"],
  lt: ["is less than", "is at least"],
  lte: ["is at most", "is more than"],
};

/** A condition in words, such as `readRow().Item is not null`. */
export function sentenceOf({ predicate, holds }: Condition): string {
  const is = (truth: boolean): string => (truth ? "is" : "is not");
  switch (predicate.type) {
    case "nullCheck":
      return `${spell(predicate.subject)} ${is(holds !== predicate.negated)} null`;
    case "truthinessCheck":
      return `${spell(predicate.subject)} ${is(holds !== predicate.negated)} set`;
    case "comparison":
      return `${spell(predicate.left)} ${RELATIONS[predicate.op][holds ? 0 : 1]} ${spell(predicate.right)}`;
    case "typeCheck":
      return `${spell(predicate.subject)} ${is(holds)} of type ${predicate.expectedType}`;
    case "propertyExists":
      return `${spell(predicate.subject)} ${holds !== predicate.negated ? "has" : "has no"} ${predicate.property}`;
    case "call":
      return `${predicate.callee}(${predicate.args.map(spell).join(", ")}) is ${holds}`;
    case "compound":
      return predicate.operands.map((operand) => alternative(operand, holds)).join(" or ");
    case "opaque":
      if (predicate.sourceText === "catch") return holds ? "a call fails" : "no call fails";
      return holds ? predicate.sourceText : `not (${predicate.sourceText})`;
  }
}

function alternative(predicate: Predicate, holds: boolean): string {
  const parts = conjunctsOf(predicate, holds).map(sentenceOf);
  return parts.length > 1 ? `(${parts.join(" and ")})` : parts.join("");
}

function spell(ref: ValueRef): string {
  const { root, path } = unwind(ref);
  const steps = path.map((name) => (/^\d+$/.test(name) ? `[${name}]` : `.${name}`)).join("");
  switch (root.type) {
    case "input":
      return root.inputRef + steps;
    case "dependency":
      return `${root.name.replace(/\(\)$/, "")}()${steps}`;
    case "literal":
      return JSON.stringify(root.value) + steps;
    case "state":
      return root.name + steps;
    case "unresolved":
      return root.sourceText + steps;
  }
}
