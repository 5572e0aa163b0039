import { readMetadata, summaryRef } from "@suss/behavioral-ir";
import type { Pair } from "@suss/checker";
import { counted } from "@suss/documents";
import { distinct, uniqueBy } from "../../collections.js";
import type { Item, Reply } from "../answer.js";
import { type Call, isCertain } from "../calls.js";
import { atTheirSource, type Codebase } from "../codebase.js";
import { type Crossing, fieldsOf, variableLabel } from "../crossings.js";
import type { Subject } from "../subjects.js";
import { byPlace, functionKey, naming } from "../units.js";

/** A call to a service is both a read and a write. */
const RELATIONS: Record<"reads" | "writes" | "invokes", Crossing["relation"][]> = {
  reads: ["reads", "calls", "receives"],
  writes: ["writes", "calls", "sends"],
  invokes: ["invokes"],
};

export function accesses(
  verb: keyof typeof RELATIONS,
  subject: Subject,
  codebase: Codebase,
  pairs: readonly Pair[],
): Reply {
  const crossings = [...subject.crossings, ...environmentReads(subject, codebase, pairs)];
  const items = atTheirSource(crossings.filter(({ relation }) => RELATIONS[verb].includes(relation))).map(crossingItem);
  const receivers = verb === "reads" ? subject.units.filter(({ kind }) => kind === "consumer") : [];
  const silent = receivers.filter((unit) => !items.some((item) => item.unit === summaryRef(unit)));
  const all = [
    ...items,
    ...silent.map((unit) => ({ ...naming(unit), file: unit.location.file, line: unit.location.range.start })),
  ];
  return { headline: headline(all, verb, subject.label), items: all, searched: codebase.units };
}

export function callers(subject: Subject, codebase: Codebase): Reply {
  const items = [...atTheirSource(subject.crossings).map(crossingItem), ...callsInto(subject, codebase).map(callItem)];
  const unique = uniqueBy(items, ({ unit, file, line }) => `${unit} ${file}:${line}`);
  return { headline: headline(unique, "calls", subject.label), items: unique, searched: codebase.units };
}

/** The calls from outside the subject, when it is a whole file or module. */
export function callsInto({ units }: Subject, codebase: Codebase): Call[] {
  const isOneFunction = distinct(units.map(functionKey)).length === 1;
  const inside = new Set(isOneFunction ? [] : units);
  const calls = units.flatMap((unit) => codebase.callsTo(unit)).filter(({ from }) => !inside.has(from));
  return uniqueBy(calls, ({ from, to, how, line, args }) =>
    JSON.stringify([how === "wrapper" ? from.identity.id : functionKey(from), functionKey(to), line, args]),
  ).sort(byPlace);
}

export function crossingItem(crossing: Crossing): Item {
  const { unit, file, line, via } = crossing;
  const fields = fieldsOf(crossing);
  return { ...naming(unit), file, line, via, ...(fields.length > 0 && { fields }) };
}

export function callItem(call: Call): Item {
  const { from, file, line, via, how } = call;
  return {
    ...naming(from),
    file,
    line,
    via: how === "wrapper" ? `${via}, as a wrapper` : via,
    ...(!isCertain(call) && { possible: true }),
  };
}

/** The variables that the code of one deployment reads. */
function environmentReads({ boundaries }: Subject, codebase: Codebase, pairs: readonly Pair[]): Crossing[] {
  return boundaries
    .filter(({ label }) => label.startsWith("runtime-config:"))
    .flatMap(({ label, providers }) => {
      const readers = new Set(pairs.filter(({ key }) => key === label).map(({ consumer }) => functionKey(consumer)));
      return providers
        .flatMap((unit) => readMetadata(unit, "runtimeContract").envVars ?? [])
        .flatMap((name) => codebase.boundaries.get(variableLabel(name))?.crossings ?? [])
        .filter(({ unit }) => readers.has(functionKey(unit)));
    });
}

function headline(items: readonly Item[], verb: string, label: string): string {
  const count = distinct(items.map(({ unit, provides }) => `${unit} ${provides}`)).length;
  if (count === 0) return `Nothing that suss read ${verb} ${label}.`;
  return `${counted(count, "unit")} ${count === 1 ? verb : verb.slice(0, -1)} ${label}.`;
}
