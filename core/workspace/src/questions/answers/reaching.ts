import { summaryRef } from "@suss/behavioral-ir";
import { counted } from "@suss/documents";
import { compareText, distinct, groupBy } from "../../collections.js";
import { type Item, NoAnswer, type Reply } from "../answer.js";
import { type Call, isCertain } from "../calls.js";
import { atTheirSource, type Codebase } from "../codebase.js";
import { type Crossing, fieldsOf } from "../crossings.js";
import { Reach } from "../reach.js";
import type { Subject } from "../subjects.js";
import { holds, isEntry, naming, placeOf, servedBy, type Unit } from "../units.js";

export function reaches({ label, units }: Subject, codebase: Codebase): Reply {
  const reach = new Reach(codebase, units, "callees");
  const crossings = reach.units
    .flatMap((unit) => codebase.crossingsOf(unit))
    .filter(({ relation }) => relation !== "receives");
  const items = [...groupBy(crossings, ({ relation, boundary }) => `${boundary} ${relation}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, group]): Item => {
      const { boundary, relation, unit, file, line, via } = nearestOf(group, reach);
      const fields = distinct(group.flatMap(fieldsOf)).sort();
      return {
        boundary,
        relation,
        ...(fields.length > 0 && { fields }),
        ...naming(unit),
        file,
        line,
        via,
        ...wayTo(unit, reach),
      };
    });
  const count = distinct(items.map(({ boundary }) => boundary)).length;
  return {
    headline: `${label} reaches ${count ? counted(count, "boundary") : "no boundary that suss read"}.`,
    items,
    searched: reach.units,
    needs: units.length > 0 ? [] : [`The code that serves ${label}. The run has none.`],
  };
}

export function reachedBy(subject: Subject, codebase: Codebase): Reply {
  const { label, crossings, boundaries } = subject;
  const targets = boundaries.length > 0 ? atTheirSource(crossings).map(({ unit }) => unit) : subject.units;
  const reach = new Reach(codebase, distinct(targets), "callers");
  // An entry may cross the boundary through a closure, which has no summary and so is in no chain.
  const unlinked = crossings.map(({ unit }) => unit).filter(isEntry);
  const items = distinct([...reach.units.filter(isEntry), ...unlinked])
    .map((unit) => ({ boundary: servedBy(unit) ?? "", ...naming(unit), ...placeOf(unit), ...wayTo(unit, reach) }))
    .sort((a, b) => compareText(a.boundary, b.boundary));
  const count = distinct(items.map(({ boundary }) => boundary)).length;
  const amount = count === 0 ? "No served boundary" : counted(count, "served boundary");
  return { headline: `${amount} ${count > 1 ? "reach" : "reaches"} ${label}.`, items, searched: codebase.units };
}

export function whyReaches(subject: Subject, target: Subject, codebase: Codebase): Reply {
  const reach = new Reach(codebase, subject.units, "callees");
  const wanted = new Set(target.crossings);
  const [first, ...others] = reach.units
    .flatMap((unit) => codebase.crossingsOf(unit))
    .filter((each) => wanted.has(each));
  const crossing = first && nearestOf([first, ...others], reach);
  const end = crossing?.unit ?? reach.units.find((unit) => target.units.includes(unit));
  if (!end) throw new NoAnswer(`suss found no way from ${subject.label} to ${target.label}.`, [], reach.units);
  const items = [...reach.callsTo(end).map(callHop), ...(crossing ? [crossingHop(crossing)] : [])];
  const verb = reach.isPossible(end) ? "may reach" : "reaches";
  return { headline: `${subject.label} ${verb} ${target.label} in ${counted(items.length, "step")}.`, items };
}

/** Of crossings that are listed nearest first, the one whose chain explains the most. */
function nearestOf(crossings: [Crossing, ...Crossing[]], reach: Reach): Crossing {
  const [first] = crossings;
  const isAsCertain = ({ unit }: Crossing): boolean => reach.isPossible(unit) === reach.isPossible(first.unit);
  return crossings.find((each) => isAsCertain(each) && holds(each.unit, each)) ?? first;
}

function wayTo(unit: Unit, reach: Reach): Pick<Item, "chain" | "possible"> {
  const calls = reach.callsTo(unit);
  const chain = [calls[0]?.from ?? unit, ...calls.map(({ to }) => to)].map(summaryRef);
  return { chain, ...(reach.isPossible(unit) && { possible: true }) };
}

function callHop(call: Call): Item {
  const { from, to, via, how, file, line } = call;
  const [caller, callee] = [from.identity.name, to.identity.name];
  const reason = {
    call: `${caller} calls ${via}${via === callee ? "" : `, which is ${callee}`}`,
    choice: `${caller} calls ${via}, which may be ${callee}`,
    callback: `${caller} hands ${callee} to ${via}, which may run it`,
    wrapper: `${callee} wraps ${caller}, so it runs with it`,
    message: `${caller} sends to ${via}, which ${callee} receives`,
  }[how];
  return {
    from: summaryRef(from),
    to: summaryRef(to),
    via,
    file,
    line,
    reason,
    ...(!isCertain(call) && { possible: true }),
  };
}

function crossingHop(crossing: Crossing): Item {
  const { unit, boundary, relation, via, file, line } = crossing;
  const who = holds(unit, crossing) ? unit.identity.name : `${unit.identity.name} runs code that`;
  return { from: summaryRef(unit), to: boundary, relation, via, file, line, reason: `${who} ${relation} ${boundary}` };
}
