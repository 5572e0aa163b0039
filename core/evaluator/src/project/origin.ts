import type { RawCodeStructure } from "@suss/extractor";
import type { Primitive } from "@suss/syntax";
import type { Problem, Reading } from "../reading.js";
import { parsePart } from "./parts.js";

/** Something that evaluation comes across on the way, and that is reported however it was reached. */
export type Note =
  | { readonly problem: Problem }
  | { readonly packError: Reading["packErrors"][number] }
  | { readonly declared: RawCodeStructure }
  /** A file's top level, with one of its effects. */
  | { readonly init: RawCodeStructure }
  | { readonly variable: VariableUse };

/** What some code shows about an environment variable that a file's top level read. */
export interface VariableUse {
  readonly file: string | undefined;
  readonly name: string;
  readonly isRequired?: true;
  readonly default?: NonNullable<Primitive> | null;
}

/** What one top-level statement, constant or unit read. Its result stays good while none of that changes. */
export class Origin {
  /** Files, parts of files, and questions about all files. */
  readonly files = new Set<string>();
  readonly uses = new Set<Origin>();
  /** Built last, since later code may add to what is known. */
  readonly notes: (() => Note)[] = [];

  /** The origin that used it last. Most reads repeat the one before, and this is cheaper than asking the set. */
  private user: Origin | undefined;

  constructor(readonly isUnit: boolean) {}

  /** The file whose code it is. */
  get home(): string | undefined {
    const [first] = this.files;
    return first && (parsePart(first)?.file ?? first);
  }

  use(other: Origin): void {
    if (other === this || other.user === this) return;
    other.user = this;
    this.uses.add(other);
  }
}
