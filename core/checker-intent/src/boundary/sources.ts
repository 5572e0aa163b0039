import type { Transition, ValueRef } from "@suss/behavioral-ir";
import { describeEffect, type ResultLine } from "@suss/intent-ir";
import { accessesOf, satisfies } from "../code/accesses.js";
import { unwind } from "../code/conditions.js";
import { type InputPath, mapsRequestParts, overlap, spellingsOf } from "../code/inputs.js";
import type { Comparison } from "./comparison.js";

/** Checks the `from` of a results line: each column's value must come from the input that it names. */
export function checkSources(
  line: ResultLine,
  transitions: readonly Transition[],
  { intent, key, unit, report }: Comparison,
  details: { at: (string | number)[]; outcomeId: string },
): void {
  const spelled = (source: ValueRef): InputPath[] => {
    const { root, path } = unwind(source);
    return root.type === "input" ? spellingsOf(unit, root.inputRef, path) : [];
  };
  const named = (source: ValueRef): string | undefined => {
    if (source.type === "literal") return `the literal ${JSON.stringify(source.value)}`;
    const [path] = spelled(source);
    return path && ["input", ...path].join(".");
  };
  const unmapped = intent.boundary.semantics === "rest" && !mapsRequestParts(unit);

  for (const [column, declared] of Object.entries(line.from ?? {})) {
    const wanted = declared.split(".").slice(1);
    const sources = transitions.flatMap((path) => sourcesOf(column, line, path));
    const isWanted = (path: InputPath): boolean => path.length >= wanted.length && overlap(path, wanted);
    if (sources.flatMap(spelled).some(isWanted)) continue;

    const names = [...new Set(sources.map(named))];
    const holdsWanted = sources.flatMap(spelled).some((path) => overlap(path, wanted));
    if (unmapped || holdsWanted || names.length === 0 || names.includes(undefined)) {
      report.unchecked(
        "unreadValue",
        `Where ${unit.identity.name} gets ${column} could not be read (${describeEffect(line)}).`,
      );
      continue;
    }
    report.finding(
      "valueFromElsewhere",
      `Intent "${intent.name}" says ${key} ${describeEffect(line)} with ${column} from ${declared}; ${unit.identity.name} takes it from ${names.join(" or ")}.`,
      details,
    );
  }
}

function sourcesOf(column: string, line: ResultLine, transition: Transition): ValueRef[] {
  const indexes = accessesOf(transition)
    .filter((access) => satisfies(access, line))
    .map(({ effect }) => transition.effects.indexOf(effect));
  return (transition.provenance ?? [])
    .filter(({ at }) => at.name === column && indexes.includes(at.effect))
    .flatMap(({ from }) => from);
}
