// Nearly all of a summary is its transitions. They become JSON text as soon as their unit has been read, and stay text
// in the memo and on their way to the summary file, so an edit pays only for the ones that it changed.
import { withIds } from "@suss/behavioral-ir";
import { assembleSummary, type RawCodeStructure } from "@suss/extractor";
import { joinLines, lineAround } from "../summaries/lines.js";
import type { Rebaser } from "./rebase.js";

interface Written {
  readonly transitions: string;
  /** The fields that follow the transitions, up to the metadata. */
  readonly rest: string;
}

type Compact = RawCodeStructure & { readonly written: Written };

const LINK = /,"summary":("(?:[^"\\]|\\.)*")/g;

export function compact(raw: RawCodeStructure, rebaser: Rebaser): Compact {
  if ("written" in raw) return raw as Compact;
  const { transitions, gaps, confidence, inputReads, receiverClass, metadata } = assembleSummary(raw);
  const written = {
    transitions: rebaser.json(JSON.stringify(transitions)),
    rest: rebaser.json(JSON.stringify({ gaps, confidence, inputReads, receiverClass })).slice(1, -1),
  };
  const { key, kind, location, identity, inputs } = raw;
  return { key, kind, location, identity, inputs, branches: [], gaps: [], metadata, written };
}

export class Assembler {
  /** The transitions with their links resolved, which hold while the links lead to the same ids. */
  readonly #linked = new WeakMap<
    Written,
    { links: readonly (readonly [string, string | undefined])[]; bytes: Buffer }
  >();

  bytes(structures: readonly RawCodeStructure[], rebaser: Rebaser, workspace?: string): Buffer {
    const units = structures.map((raw) => compact(raw, rebaser));
    const heads = withIds(
      units.map(({ kind, location, identity, inputs }) => {
        const placed = rebaser.data({ location: { ...location, workspace }, identity });
        return assembleSummary({ kind, ...placed, inputs, branches: [], gaps: [] });
      }),
    );
    const ids = new Map(units.map(({ key }, index) => [JSON.stringify(key), heads[index]?.identity.id]));
    return joinLines(
      units.map(({ written, metadata }, index) => {
        const { schemaVersion, kind, location, identity, inputs } = heads[index] ?? {};
        const before = JSON.stringify({ schemaVersion, kind, location, identity, inputs }).slice(1, -1);
        const after = metadata ? `${written.rest},"metadata":${rebaser.json(JSON.stringify(metadata))}` : written.rest;
        return lineAround(before, this.#link(written, ids), after);
      }),
    );
  }

  #link(written: Written, ids: ReadonlyMap<string, string | undefined>): Buffer {
    const known = this.#linked.get(written);
    if (known?.links.every(([key, id]) => ids.get(key) === id)) return known.bytes;
    const links = new Map<string, string | undefined>();
    const text = written.transitions.replace(LINK, (_, key: string) => {
      const id = ids.get(key);
      links.set(key, id);
      return id === undefined ? "" : `,"summary":${JSON.stringify(id)}`;
    });
    const bytes = Buffer.from(text);
    this.#linked.set(written, { links: [...links], bytes });
    return bytes;
  }
}
