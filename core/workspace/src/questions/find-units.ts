import { summaryRef } from "@suss/behavioral-ir";
import { resolveTarget } from "@suss/checker";
import { distinct, groupBy } from "../collections.js";
import { NoAnswer } from "./answer.js";
import { functionKey, isCode, type Unit } from "./units.js";

interface NamedUnits {
  label: string;
  units: Unit[];
}

/** The function, file, module, package or folder that a person typed. */
export function findUnits(typed: string, all: Unit[]): NamedUnits | undefined {
  const subject = (units: Unit[], label = typed): NamedUnits | undefined =>
    units.length > 0 ? { label, units } : undefined;
  const target = resolveTarget(typed, all);
  if (target?.kind === "file" || target?.kind === "line") {
    const files = distinct(target.summaries.map(({ location }) => location.file));
    if (files.length > 1) throw new NoAnswer(`"${typed}" could be ${files.length} files.`, files.sort());
    const functions = target.summaries.filter(({ kind }) => target.kind === "file" || kind !== "module-init");
    return subject(functions.length > 0 ? functions : target.summaries);
  }
  const units = target?.kind === "summary" ? target.summaries : functionsNamed(typed, all.filter(isCode));
  const functions = [...groupBy(units, functionKey).values()].map(([unit]) => unit);
  if (functions.length > 1) {
    const refs = functions.map(summaryRef);
    const spell = (unit: Unit): string =>
      refs.filter((ref) => ref === summaryRef(unit)).length > 1
        ? `${unit.location.file}:${unit.location.range.start}`
        : summaryRef(unit);
    throw new NoAnswer(`"${typed}" could be ${functions.length} functions.`, functions.map(spell).sort());
  }
  return (
    subject(units, functions.map(summaryRef)[0]) ??
    subject(all.filter(({ location }) => location.module === typed)) ??
    subject(all.filter((unit) => packageOf(unit) === typed)) ??
    subject(all.filter(({ location }) => location.workspace === typed)) ??
    subject(all.filter(({ location }) => location.file.startsWith(typed.replace(/^\.\//, "").replace(/\/?$/, "/"))))
  );
}

function functionsNamed(typed: string, units: Unit[]): Unit[] {
  const name = typed.replace(/\(\)$/, "").replaceAll("#", ".");
  const namesOfUnit = ({ identity }: Unit): string[] => [
    identity.name.replaceAll("#", "."),
    identity.exportPath?.join(".") ?? "",
  ];
  const exact = units.filter((unit) => namesOfUnit(unit).includes(name));
  const endsWithName = (full: string): boolean => full.endsWith(`.${name}`) || full.endsWith(`::${name}`);
  return exact.length > 0 ? exact : units.filter((unit) => namesOfUnit(unit).some(endsWithName));
}

function packageOf({ kind, identity }: Unit): string | undefined {
  const semantics = identity.boundaryBinding?.semantics;
  return kind !== "caller" && semantics?.name === "function-call" ? semantics.package : undefined;
}
