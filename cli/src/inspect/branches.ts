import { describePredicate, type Predicate, type Transition } from "@suss/behavioral-ir";
import { indent } from "../output/text.js";

interface Path {
  conditions: readonly Predicate[];
  transition: Transition;
}

type Describe = (transition: Transition) => string[];

/** Folds the conditions that transitions share back into `if`, `elif` and `else`. */
export function branchLines(transitions: readonly Transition[], describe: Describe): string[] {
  return linesOf(
    transitions.map((transition) => ({ conditions: transition.conditions, transition })),
    describe,
  );
}

function linesOf(paths: readonly Path[], describe: Describe): string[] {
  const lines: string[] = [];
  let rest = paths.filter(({ conditions }) => conditions.length > 0);
  for (let condition = rest[0]?.conditions[0]; condition; condition = rest[0]?.conditions[0]) {
    const { holds, fails, others } = split(rest, condition);
    lines.push(`if  ${describePredicate(condition)}`, ...indent(linesOf(holds, describe)));
    lines.push(...elseLines(fails, describe));
    rest = others;
  }
  const direct = paths.filter(({ conditions }) => conditions.length === 0);
  return [...lines, ...direct.flatMap(({ transition }) => describe(transition))];
}

function elseLines(paths: readonly Path[], describe: Describe): string[] {
  const lines: string[] = [];
  let rest = paths;
  while (rest.length > 0) {
    const condition = rest[0]?.conditions[0];
    const arms = condition && split(rest, condition);
    if (!condition || !arms || arms.others.length > 0) return [...lines, "else", ...indent(linesOf(rest, describe))];
    lines.push(`elif  ${describePredicate(condition)}`, ...indent(linesOf(arms.holds, describe)));
    rest = arms.fails;
  }
  return lines;
}

function split(paths: readonly Path[], condition: Predicate): Record<"holds" | "fails" | "others", Path[]> {
  const text = describePredicate(condition);
  const opposite = describePredicate({ type: "negation", operand: condition });
  const arms: Record<"holds" | "fails" | "others", Path[]> = { holds: [], fails: [], others: [] };
  for (const path of paths) {
    const [first, ...conditions] = path.conditions;
    const spelling = first && describePredicate(first);
    if (spelling === text) arms.holds.push({ ...path, conditions });
    else if (spelling === opposite) arms.fails.push({ ...path, conditions });
    else arms.others.push(path);
  }
  return arms;
}
