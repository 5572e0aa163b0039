// Notes, in the search for requests, where the function that owns one leaves its response's body, and gets its own.
import type { Sent } from "../clients/requests.js";
import type { Frame } from "../frame.js";
import { siteKey, siteOf } from "../project/places.js";
import type { Exit, Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import type { Args, Fn, Unknown, Val } from "../values/types.js";
import { type Carrier, type Load, loadOf } from "./carriers.js";
import { argumentPart } from "./intakes.js";

/** The calls that made a piece of state, with their sites. */
const states = new WeakMap<Args, string>();

export function noteState(run: Run, call: Args): void {
  if (run.unit?.pending) states.set(call, siteKey(run.site));
}

/** Notes a call to the setter of a piece of state. */
export function noteStored(pending: readonly Sent[], { parent }: Unknown, value: Val): void {
  const site = parent?.kind === "unknown" && parent.madeBy && states.get(parent.madeBy);
  if (site) for (const sent of pending) sent.carriers.push({ site, names: [], intakes: [], ...loadIn(sent, [value]) });
}

export function noteReturned(sent: Sent, frame: Frame, returns: readonly Exit[]): void {
  const values = returns.map(({ value }) => value);
  const isAsync = frame.fn?.node.async || values.flatMap(alternatives).some(({ kind }) => kind === "promise");
  sent.carriers.push({ ...carrierFor(sent, frame), isAsync, ...loadIn(sent, values) });
}

/** A callback that leaves the response to its caller still has the body written by whoever calls it. */
export function notePassedOn(sent: Sent, frame: Frame): void {
  if (frame.inFocus && frame.fn?.frame.fn) sent.carriers.push(carrierFor(sent, frame));
}

function carrierFor({ source }: Sent, { fn, call }: Frame): Carrier {
  const { member, node, frame } = fn as Fn;
  // A function that another one makes may be returned under its name, as a hook's are, but is not imported by it.
  const name = frame.fn ? undefined : (member ?? node.name);
  const given = source && argumentPart(source, call?.args ?? []);
  const intakes = given ? [{ ...given, call: "" }] : [];
  return { site: siteKey(siteOf(fn as Fn)), names: name ? [name] : [], intakes, slots: [], added: [] };
}

/** The request's carriers, once it is known which function owns it. */
export function carriersOf({ carriers }: Sent, call: string, added: ReadonlySet<string> = new Set()): Carrier[] {
  return carriers
    .filter(({ slots, intakes }) => slots.length + intakes.length > 0)
    .map((each) => ({
      ...each,
      slots: each.slots.map((slot) => ({ ...slot, call })),
      intakes: each.intakes.map((intake) => ({ ...intake, call, added: [...intake.added, ...added] })),
      added: [...each.added, ...added],
    }));
}

function loadIn({ watched }: Sent, values: readonly Val[]): Load {
  return loadOf(values, (root) => (root === watched.body ? { call: "", path: [] } : undefined));
}

export function holdsBody({ unit }: Run, value: Val): boolean {
  if (unit?.tracing) return unit.tracing.holds(value);
  return value.kind === "unknown" && unit?.pending?.some(({ watched }) => watched.body.watch === value.watch) === true;
}
