import { matchesSpelling, readMetadata, spelledRoute } from "@suss/behavioral-ir";
import { nearest } from "@suss/documents";
import { distinct, groupBy } from "../collections.js";
import { NoAnswer } from "./answer.js";
import type { Boundary, Codebase } from "./codebase.js";
import { type Crossing, fieldsOf, selectorOf, variableLabel } from "./crossings.js";
import { findUnits } from "./find-units.js";
import { isCode, isEntry, type Unit } from "./units.js";

/** What a question is about: boundaries with the code that serves them, or units alone. */
export interface Subject {
  label: string;
  boundaries: Boundary[];
  units: Unit[];
  crossings: Crossing[];
}

const MOST_SUGGESTED = 3;

/** Reads what a person typed. `wanted` settles a name that both a unit and a boundary have. */
export function findSubject(typed: string, codebase: Codebase, wanted: "boundary" | "unit"): Subject {
  const boundaries = [...codebase.boundaries.values()];
  const exactly = (): Subject | undefined => ofBoundaries(typed, spelledExactly(typed, boundaries));
  const byName = (): Subject | undefined =>
    ofBoundaries(typed, named(typed, boundaries)) ?? ofColumn(typed, boundaries);
  const asUnit = (): Subject | undefined => {
    const found = findUnits(typed, codebase.units);
    return found && { ...found, boundaries: [], crossings: [] };
  };
  const inPart = (): Subject | undefined =>
    ofBoundaries(
      typed,
      boundaries.filter(({ binding }) => matchesSpelling(typed, binding)),
    );
  const found = exactly() ?? (wanted === "boundary" ? (byName() ?? inPart()) : (asUnit() ?? byName() ?? inPart()));
  if (found) return found;
  if (wanted === "boundary" && codebase.units.some((unit) => unit.identity.name === typed && isCode(unit))) {
    throw new NoAnswer(`${typed} is a function, and this question is about a boundary.`, [`what calls ${typed}`]);
  }
  const kind = wanted === "unit" ? "unit or boundary" : "boundary";
  throw new NoAnswer(
    `No ${kind} matches "${typed}".`,
    suggestions(typed, boundaries, wanted === "unit" ? codebase.units : []),
  );
}

function spelledExactly(typed: string, boundaries: Boundary[]): Boundary[] {
  if (spelledRoute(typed)) {
    const routes = boundaries.filter(({ binding }) => matchesSpelling(typed, binding));
    const own = routes.filter(({ label }) => spelledRoute(label));
    return own.length > 0 ? own : routes;
  }
  const text = typed.replace(/^(env[:.]|runtime-config[ #]|\$)(?=\w+$)/, variableLabel(""));
  return preferringCase(text, boundaries, ({ label }) => [label, withoutIndex(label)]);
}

function named(typed: string, boundaries: Boundary[]): Boundary[] {
  return preferringCase(typed, boundaries, namesOf);
}

function preferringCase(
  typed: string,
  boundaries: Boundary[],
  spellings: (boundary: Boundary) => string[],
): Boundary[] {
  const exact = boundaries.filter((boundary) => spellings(boundary).includes(typed));
  const lower = typed.toLowerCase();
  return exact.length > 0
    ? exact
    : boundaries.filter((each) => spellings(each).some((name) => name.toLowerCase() === lower));
}

/** The short names of a boundary: its path, table, channel, variable or deployed name. */
function namesOf({ label, binding: { semantics }, providers, crossings }: Boundary): string[] {
  if (semantics.name === "rest") {
    const address = label.slice(label.indexOf(" ") + 1);
    return address.startsWith("/") ? [address, semantics.path ?? address] : [address];
  }
  if (semantics.name !== "storage") return [label.replace(/^\S* |^.*:/, "")];
  const asAccessed = distinct(crossings.map(({ binding }) => binding.semantics)).flatMap((each) =>
    each.name === "storage" ? [each.container, `${each.storageSystem}:${each.container}`] : [],
  );
  const physical = providers.map((unit) => readMetadata(unit, "storageContract").physicalTable);
  return distinct([semantics.container, ...physical, ...asAccessed]).flatMap((name) => name ?? []);
}

function withoutIndex(label: string): string {
  return label.startsWith("fn:") ? label : label.replace(/#[^#]*$/, "");
}

/** A table and its indexes are one subject, and so are the methods of one path and the whole environment. */
function ofBoundaries(typed: string, boundaries: Boundary[]): Subject | undefined {
  const [first] = boundaries;
  if (!first) return undefined;
  const families = groupBy(boundaries, ({ label, binding: { semantics } }) => {
    if (semantics.name === "runtime-config") return semantics.name;
    return semantics.name === "rest" ? (spelledRoute(typed) ? typed : label.replace(/^\S+ /, "")) : withoutIndex(label);
  });
  const labels = boundaries.map(({ label }) => label).sort();
  if (families.size > 1) throw new NoAnswer(`"${typed}" could be ${labels.length} boundaries.`, labels);
  return {
    label: boundaries.length === 1 ? first.label : typed,
    boundaries,
    units: boundaries.flatMap(({ providers }) => providers).filter(isEntry),
    crossings: boundaries.flatMap(({ crossings }) => crossings),
  };
}

/** `orders.status` */
function ofColumn(typed: string, boundaries: Boundary[]): Subject | undefined {
  const [, table = "", column = ""] = /^(.+)\.(\w+)$/.exec(typed) ?? [];
  const tables = boundaries.filter(({ binding }) => binding.semantics.name === "storage");
  const subject = ofBoundaries(table, spelledExactly(table, tables)) ?? ofBoundaries(table, named(table, tables));
  if (!subject) return undefined;
  const columns = (crossing: Crossing): string[] => [...fieldsOf(crossing), ...selectorOf(crossing)];
  const declared = subject.boundaries
    .flatMap(({ providers }) => providers)
    .flatMap((unit) => readMetadata(unit, "storageContract").fields ?? []);
  const known = [...declared.map(({ name }) => name), ...subject.crossings.flatMap(columns)];
  const aliases = declared.filter((field) => field.name === column || field.column === column);
  const spellings = [column, ...aliases.flatMap((field) => [field.name, field.column ?? field.name])];
  if (!known.some((name) => spellings.includes(name))) {
    const near = nearest(column, known);
    throw new NoAnswer(`${subject.label} has no field "${column}".`, near ? [`${table}.${near}`] : []);
  }
  const crossings = subject.crossings.filter((each) =>
    columns(each).some((name) => name === "*" || spellings.includes(name)),
  );
  return { ...subject, label: `${subject.label}.${column}`, crossings };
}

function suggestions(typed: string, boundaries: Boundary[], units: Unit[]): string[] {
  const meanings = new Map<string, string>([
    ...units.flatMap(({ identity, location }) => [identity.name, location.file].map((name) => [name, name] as const)),
    ...boundaries.flatMap((each) => [each.label, ...namesOf(each)].map((name) => [name, each.label] as const)),
  ]);
  const spelled = typed.replace(/\/:(\w+)/g, "/{$1}");
  const found: string[] = [];
  for (
    let near = nearest(spelled, meanings.keys());
    near && found.length < MOST_SUGGESTED;
    near = nearest(spelled, meanings.keys())
  ) {
    found.push(meanings.get(near) ?? near);
    meanings.delete(near);
  }
  const containing = [...meanings].filter(([name]) => name.toLowerCase().includes(spelled.toLowerCase()));
  return distinct([...found, ...containing.map(([, meaning]) => meaning).sort()]).slice(0, MOST_SUGGESTED);
}
