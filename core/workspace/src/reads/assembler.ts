// Gives the summaries of a read their ids, and makes a line of each. One that is as it was keeps its line.

import { type BehavioralSummary, withIds } from "@suss/behavioral-ir";
import { assembleSummary, type RawCodeStructure } from "@suss/extractor";
import type { Rebaser } from "./rebase.js";
import { type Compact, compact, type Link, type Written } from "./written.js";

const TAB = 9;

/** What a line is made of, beside its transitions. */
interface Frame {
  readonly before: string;
  readonly after: string;
  readonly links: readonly string[];
}

const heads = new WeakMap<Written, BehavioralSummary>();
const framed = new WeakMap<Buffer, { id: unknown; metadata: unknown; frame: Frame }>();

/** New lines are in shared memory, so that the thread which asked for them needs no copy. */
export function assemble(structures: readonly RawCodeStructure[], rebaser: Rebaser, workspace?: string): Buffer[] {
  const units = structures.map((raw) => compact(raw, rebaser));
  const named = withIds(units.map((unit) => headOf(unit, rebaser, workspace)));
  const linkTo = new Map(units.map(({ key }, at) => [key, `,"summary":${JSON.stringify(named[at]?.identity.id)}`]));
  const seen = new Set<Written>();
  const drafts = units.map(({ written: given, metadata }, at) => {
    const written = seen.has(given) ? { ...given } : given;
    seen.add(given);
    const { schemaVersion, kind, location, identity, inputs } = named[at] as BehavioralSummary;
    const known = framed.get(written.line);
    const frame = {
      before:
        known && known.id === identity.id
          ? known.frame.before
          : `${JSON.stringify({ schemaVersion, kind, location, identity, inputs }).slice(0, -1)},"transitions":`,
      after:
        known && known.metadata === metadata
          ? known.frame.after
          : `,${written.rest}${metadata ? `,"metadata":${rebaser.json(JSON.stringify(metadata))}` : ""}}`,
      links: written.links.map(([, , key]) => linkTo.get(key) ?? ""),
    };
    const isKept = isSame(frame, known?.frame ?? frameOf(written));
    return { written, frame, id: identity.id, metadata, size: isKept ? 0 : sizeOf(written, frame) };
  });
  const memory = Buffer.from(new SharedArrayBuffer(drafts.reduce((sum, { size }) => sum + size, 0)));
  let at = 0;
  return drafts.map(({ written, frame, id, metadata, size }) => {
    if (size > 0) rewrite(written, frame, memory.subarray(at, at + size));
    at += size;
    framed.set(written.line, { id, metadata, frame });
    return written.line;
  });
}

function headOf(
  { written, kind, location, identity, inputs }: Compact,
  rebaser: Rebaser,
  workspace?: string,
): BehavioralSummary {
  const head =
    heads.get(written) ??
    assembleSummary({
      kind,
      ...rebaser.data({ location: Object.assign({}, location, { workspace }), identity }),
      inputs,
      branches: [],
      gaps: [],
    });
  heads.set(written, head);
  return head;
}

function frameOf({ line, links }: Written): Frame {
  const [first, second, third] = tabsOf(line);
  return {
    before: line.toString("utf8", 0, first),
    after: line.toString("utf8", second + 1, third),
    links: first === 0 ? [] : links.map(([at, length]) => line.toString("utf8", at, at + length)),
  };
}

function isSame(a: Frame, b: Frame): boolean {
  return a.before === b.before && a.after === b.after && a.links.every((link, at) => link === b.links[at]);
}

function sizeOf({ line, links }: Written, frame: Frame): number {
  const [first, second, third] = tabsOf(line);
  const dropped = links.reduce((sum, [, length]) => sum + length, first + third - second - 1);
  return line.length - dropped + Buffer.byteLength(frame.before + frame.after + frame.links.join(""));
}

function rewrite(written: Written, frame: Frame, line: Buffer): void {
  const old = written.line;
  const [first, second, third] = tabsOf(old);
  let [from, to] = [first, line.write(frame.before)];
  written.links = written.links.map(([at, length, key], index): Link => {
    const start = to + old.copy(line, to, from, at);
    [from, to] = [at + length, start + line.write(frame.links[index] as string, start)];
    return [start, to - start, key];
  });
  to += old.copy(line, to, from, second + 1);
  old.copy(line, to + line.write(frame.after, to), third);
  written.line = line;
}

function tabsOf(line: Buffer): [number, number, number] {
  const third = line.lastIndexOf(TAB);
  return [line.indexOf(TAB), line.lastIndexOf(TAB, third - 1), third];
}
