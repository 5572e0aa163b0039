import type { Machine, Value } from "@suss/syntax";
import { ValueMap } from "@suss/syntax";
import type { Methods } from "./methods.js";

const LONGEST_UNROLLED = 64;

interface Range {
  readonly from: Value;
  readonly to: Value;
  readonly exclusive: boolean;
}

/** A range is an unknown whose bounds are kept here. */
export class Ranges {
  private readonly bounds = new ValueMap<Range>();

  constructor(private readonly machine: Machine) {}

  create(range: Range): Value {
    const value = this.machine.unknown();
    this.bounds.set(value, range);
    return value;
  }

  has(value: Value): boolean {
    return this.bounds.has(value);
  }

  covers(value: Value, item: Value): Value | undefined {
    const { machine } = this;
    const range = this.bounds.get(value);
    if (!range) return undefined;
    const { from, to, exclusive } = range;
    return machine.branch(
      machine.isNothing(from) ? machine.literal(true) : machine.compare("gte", item, from),
      () => (machine.isNothing(to) ? machine.literal(true) : machine.compare(exclusive ? "lt" : "lte", item, to)),
      () => machine.literal(false),
    );
  }

  /** The items of a short range of known integers. */
  items(value: Value): Value | undefined {
    const range = this.bounds.get(value);
    const [from, to] = [this.machine.number(range?.from), this.machine.number(range?.to)];
    if (from === undefined || to === undefined || to - from > LONGEST_UNROLLED) return undefined;
    const length = to - from + (range?.exclusive ? 0 : 1);
    return this.machine.list(Array.from({ length }, (_, offset) => this.machine.literal(from + offset)));
  }

  methods(): Methods {
    return {
      "include? cover? member? ===": (self, { args: [item] }) => item && this.covers(self, item),
      to_a: (self) => this.items(self),
    };
  }
}
