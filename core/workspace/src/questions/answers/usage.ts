import type { ValueRef } from "@suss/behavioral-ir";
import { counted } from "@suss/documents";
import { distinct, groupBy, uniqueBy } from "../../collections.js";
import type { Item, Reply } from "../answer.js";
import type { Call } from "../calls.js";
import { atTheirSource, type Codebase } from "../codebase.js";
import { type Crossing, fieldsOf, selectorOf } from "../crossings.js";
import type { Subject } from "../subjects.js";
import { naming, placeOf, type Unit } from "../units.js";
import { callItem, callsInto, crossingItem } from "./users.js";

export function usage(subject: Subject, codebase: Codebase): Reply {
  const uses = [
    ...atTheirSource(subject.crossings).map((each) => ({ ...crossingItem(each), group: accessOf(each) })),
    ...callsInto(subject, codebase).map((call) => ({ ...callItem(call), group: argumentsOf(call, codebase) })),
  ];
  const groups = [...groupBy(uses, ({ group }) => group)].sort(([, a], [, b]) => b.length - a.length);
  const users = [...groupBy(uses, ({ unit, provides }) => `${unit} ${provides}`).values()];
  const items: Item[] = [
    ...groups.flatMap(([group, calls]): Item[] => [
      { kind: "group", group, count: calls.length },
      ...calls.map((call) => ({ kind: "call" as const, ...call })),
    ]),
    ...users.map(([{ unit, provides }, ...more]) => ({
      kind: "caller" as const,
      unit,
      provides,
      count: more.length + 1,
    })),
    ...unfollowedNamesakes(subject, codebase),
  ];
  const amounts = `${counted(uses.length, "time")} by ${counted(users.length, "unit")}, in ${counted(groups.length, "way")}`;
  const headline =
    uses.length > 0 ? `${subject.label} is used ${amounts}.` : `Nothing that suss read uses ${subject.label}.`;
  return { headline, items };
}

function accessOf(crossing: Crossing): string {
  const [fields, selector] = [fieldsOf(crossing), selectorOf(crossing)];
  const parts = [
    crossing.relation,
    fields.toSorted().join(", "),
    selector.length > 0 && `by ${selector.toSorted().join(", ")}`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** What a call passes for the parameters that end up at a boundary. */
function argumentsOf({ to, args }: Call, codebase: Codebase): string {
  const passed = parametersAtBoundaries(to, codebase, new Set()).map(({ name, position }) => {
    const { kind, value }: { kind?: string; value?: unknown } = Object(args[position]);
    if (kind === undefined) return `${name} left out`;
    return kind === "literal" ? `${name} = ${JSON.stringify(value)}` : `${name} varies`;
  });
  return `${to.identity.name}(${passed.join(", ") || "..."})`;
}

/** The parameters that name a boundary, select or fill a row, or are handed to a function in which they do. */
function parametersAtBoundaries(unit: Unit, codebase: Codebase, seen: Set<Unit>): { name: string; position: number }[] {
  if (seen.has(unit)) return [];
  seen.add(unit);
  const sources = unit.transitions.flatMap(({ provenance = [] }) => provenance.flatMap(({ from }) => from));
  const holes = codebase
    .crossingsOf(unit)
    .flatMap(({ binding }) => JSON.stringify(binding.semantics).match(/(?<=[{:])\w+/g) ?? []);
  const handedOn = codebase
    .callsFrom(unit)
    .flatMap(({ to, args }) =>
      parametersAtBoundaries(to, codebase, seen).map(({ position }) => Object(args[position]).name),
    );
  const names = new Set([...sources.map(inputOf), ...holes, ...handedOn]);
  return unit.inputs.flatMap((input) => (input.type === "parameter" && names.has(input.name) ? input : []));
}

function inputOf(value: ValueRef): string | undefined {
  if (value.type === "derived") return inputOf(value.from);
  return value.type === "input" ? value.inputRef : undefined;
}

/** Calls that were not followed, and that have the name of the subject. */
function unfollowedNamesakes({ units }: Subject, codebase: Codebase): Item[] {
  const lastPart = (name = ""): string | undefined => name.split(/[.#:]/).at(-1);
  const names = distinct(units.map(({ identity }) => lastPart(identity.name)));
  const gaps = codebase.units.flatMap((unit) =>
    unit.gaps
      .filter(({ type, callee }) => type === "unfollowedCall" && names.includes(lastPart(callee)))
      .map(({ callee, description }) => ({
        kind: "gap" as const,
        ...naming(unit),
        ...placeOf(unit),
        via: callee,
        reason: description,
      })),
  );
  return uniqueBy(gaps, ({ unit, via }) => `${unit} ${via}`);
}
