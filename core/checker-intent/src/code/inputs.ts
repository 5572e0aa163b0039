import { type BehavioralSummary, requestPaths } from "@suss/behavioral-ir";

/** A path into what the caller sent, spelled as in a `receives` block. */
export type InputPath = readonly string[];

const UNNAMED = /^argument\d+$/;
const ANY_NAME = "*";

export const REQUEST_PARTS = ["headers", "query", "params", "body"];

/** The ways to spell one read of an input. There are several when the framework merges parts of the request. */
export function spellingsOf(unit: BehavioralSummary, input: string, path: InputPath): InputPath[] {
  const fields = path.slice(0, firstCall(path));
  switch (unit.identity.boundaryBinding?.semantics.name) {
    case "rest":
      return requestPaths(unit.inputs, input, fields);
    case "message-bus":
      return [fields];
    default:
      // A destructured parameter has no name, so a document may list its fields bare or under any name.
      return UNNAMED.test(input) ? [fields, [ANY_NAME, ...fields]] : [[input, ...fields]];
  }
}

/** Whether the unit's pack says which part of the request each read is from. */
export function mapsRequestParts(unit: BehavioralSummary): boolean {
  return readsOf(unit).some((spellings) => spellings.some(([part = ""]) => REQUEST_PARTS.includes(part)));
}

/** What the unit reads of its input. A parameter that holds one field of a request is a read of that field. */
export function readsOf(unit: BehavioralSummary): InputPath[][] {
  const injected = unit.inputs.flatMap((input) =>
    input.type === "parameter" && input.field !== undefined ? [{ input: input.name, path: [] }] : [],
  );
  return [...(unit.inputReads ?? []), ...injected].map(({ input, path }) => spellingsOf(unit, input, path));
}

/** Whether one path is the other, or leads to it. */
export function overlap(a: InputPath, b: InputPath): boolean {
  const isHeader = a[0] === "headers" && b[0] === "headers";
  const plain = (name: string): string => (isHeader ? name.toLowerCase().replaceAll("_", "-") : name);
  return a.every(
    (name, index) => index >= b.length || (name === ANY_NAME && b.length > 1) || plain(name) === plain(b[index] ?? ""),
  );
}

function firstCall(path: InputPath): number {
  const index = path.findIndex((name) => name.endsWith(")"));
  return index < 0 ? path.length : index;
}
