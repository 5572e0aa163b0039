// Runs code that gets a body from a carrier, and notes what it reads. No request is sent: a function that is known to
// return a body gives a stand-in for it.
import { callValue } from "../interpret/calls.js";
import { promise } from "../interpret/promises.js";
import type { Bdd } from "../logic/bdd.js";
import { siteKey } from "../project/places.js";
import type { Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import { cell, native, record, unknown } from "../values/make.js";
import type { Args, Fn, Site, Unknown, Val } from "../values/types.js";
import { type BodyPart, type Carrier, type Load, loadOf, type Slot, type SlotsAt, settledSlots } from "./carriers.js";
import { Givers } from "./givers.js";
import type { Intake } from "./intakes.js";

export interface Read {
  readonly member: Unknown;
  readonly on: Bdd;
  readonly site: Site;
}

export class Tracing {
  readonly reads: Read[] = [];
  readonly added = new Set<string>();
  readonly givers: Givers;
  private readonly bodies = new Map<Unknown, BodyPart>();
  /** What each piece of state is set to. */
  private readonly states = new Map<Unknown, { readonly known: Load | undefined; readonly values: Val[] }>();

  constructor(
    private readonly run: Run,
    private readonly carriers: ReadonlyMap<string, Carrier>,
    private readonly root: Fn["node"],
  ) {
    this.givers = new Givers(run, this.added);
  }

  /** What a call gives, when the function is a carrier. */
  standIn(fn: Fn, call: Args): Val | undefined {
    const carrier = this.carriers.get(`${fn.frame.module.file}:${fn.node.start}`);
    if (!carrier || fn.node === this.root) return undefined;
    const own = carrier.intakes.find(({ at }) => at === undefined);
    if (own) this.givers.note(own, call);
    if (own && carrier.slots.length === 0 && carrier.intakes.length === 1) return undefined;
    for (const name of carrier.added) this.added.add(name);
    const value = this.holding(carrier.slots, 0);
    for (const intake of carrier.intakes)
      if (intake.at && value.kind === "object") value.fields.set(intake.at, cell(this.run, this.taking(intake)));
    return carrier.isAsync ? promise(this.run, () => value) : value;
  }

  /** The value may be read before the setter is called, so what it holds is settled at the end. */
  state(): readonly [value: Val, setter: Val] {
    const { run } = this;
    const value = this.watched();
    const values: Val[] = [];
    const known = this.carriers.get(siteKey(run.site));
    this.states.set(value, { known, values });
    const setter = native(run, "setter", ({ args: [given = run.nothing] }) => {
      values.push(given.kind === "function" ? callValue(run, given, { name: "", args: [value] }) : given);
      return run.nothing;
    });
    return [value, setter];
  }

  /** Whether a value is, or has in a field, something that may be a part of a body. */
  holds(value: Val, depth = 1): boolean {
    return alternatives(value).some((each) =>
      each.kind === "object"
        ? depth > 0 && [...each.fields.values()].some((field) => this.holds(field.value, depth - 1))
        : each.kind === "unknown" && each.watch === this.noteRead,
    );
  }

  /** To be called when the code has run. */
  settle(): SlotsAt {
    const slots = new Map([...this.bodies].map(([root, part]): [Unknown, Slot[]] => [root, [{ ...part, at: [] }]]));
    for (const [state, { known, values }] of this.states) {
      const own = loadOf(values, (root) => this.bodies.get(root));
      const held = settledSlots([...own.slots, ...(known?.slots ?? [])]);
      if (held.length > 0) for (const name of [...own.added, ...(known?.added ?? [])]) this.added.add(name);
      slots.set(state, held);
    }
    return (root) => slots.get(root) ?? [];
  }

  private holding(slots: readonly Slot[], depth: number): Val {
    const whole = slots.find(({ at }) => at.length === depth);
    if (whole) {
      const body = this.watched();
      this.bodies.set(body, whole);
      return body;
    }
    const names = new Set(slots.map(({ at }) => at[depth] as string));
    const below = (name: string): Val =>
      this.holding(
        slots.filter(({ at }) => at[depth] === name),
        depth + 1,
      );
    return record(
      this.run,
      [...names].map((name) => [name, below(name)]),
      true,
    );
  }

  private taking(intake: Intake): Val {
    return native(this.run, intake.at ?? "", (call) => {
      this.givers.note(intake, call);
      return unknown(this.run);
    });
  }

  private watched(): Unknown {
    return Object.assign(unknown(this.run), { watch: this.noteRead });
  }

  private readonly noteRead = (member: Unknown): void => {
    this.reads.push({ member, on: this.run.path.bdd, site: this.run.site });
  };
}
