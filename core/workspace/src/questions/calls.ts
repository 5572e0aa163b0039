import { readMetadata } from "@suss/behavioral-ir";
import { groupBy, uniqueBy } from "../collections.js";
import type { Crossing } from "./crossings.js";
import { effectsOf, holds, isCode, type Place, placeOf, servedBy, type Unit } from "./units.js";

/** One way in which a unit makes another run. */
export interface Call extends Place {
  from: Unit;
  to: Unit;
  /** `choice` goes through a table of functions, and `callback` hands the function to something else. */
  how: "call" | "choice" | "callback" | "wrapper" | "message";
  via: string;
  args: readonly unknown[];
}

/** Whether the source shows that the target runs. */
export function isCertain({ how }: Call): boolean {
  return how !== "choice" && how !== "callback";
}

export function callsOf(units: readonly Unit[], crossings: readonly Crossing[]): Call[] {
  const byId = new Map(units.map((unit) => [unit.identity.id, unit]));
  const byFile = groupBy(units, ({ location }) => location.file);
  const receivers = groupBy(
    units.filter((unit) => unit.kind === "consumer" || unit.kind === "worker").filter(isCode),
    servedBy,
  );
  return [
    ...units.flatMap((unit) => [...invocations(unit, byId), ...wrappers(unit, byFile)]),
    ...crossings
      .filter(({ relation }) => relation === "sends")
      .flatMap(({ unit, boundary, file, line }) =>
        (receivers.get(boundary) ?? []).map(
          (to): Call => ({ from: unit, to, how: "message", via: boundary, args: [], file, line }),
        ),
      ),
  ];
}

function invocations(from: Unit, byId: ReadonlyMap<string | undefined, Unit>): Call[] {
  const found = [...effectsOf(from)].flatMap((effect) => {
    if (effect.type !== "invocation") return [];
    const { callee: via, args, location = from.location.range } = effect;
    const link = (how: Call["how"], ids: readonly string[] = []): Call[] =>
      ids
        .flatMap((id) => byId.get(id) ?? [])
        .map((to) => ({ from, to, how, via, args, file: from.location.file, line: location.start }));
    const calls = [
      ...link("call", effect.summary ? [effect.summary] : []),
      ...link("choice", effect.possibleSummaries),
      ...link("callback", Object.values(effect.argsSummary ?? {})),
    ];
    // A route also lists the calls of its wrappers, which are theirs.
    return calls.filter((call) => holds(from, call) || !from.metadata?.wrappers);
  });
  return uniqueBy(found, ({ to, how, line, args }) => JSON.stringify([to.identity.id, how, line, args]));
}

function wrappers(from: Unit, byFile: ReadonlyMap<string, Unit[]>): Call[] {
  return (readMetadata(from, "wrappers").applied ?? []).flatMap(({ file, name, line }): Call | [] => {
    const others = (byFile.get(file) ?? []).filter((unit) => unit !== from && unit.identity.name === name);
    const to = others.find(({ location }) => location.range.start === line) ?? others[0];
    return to ? { from, to, how: "wrapper", via: name, args: [], ...placeOf(from) } : [];
  });
}
