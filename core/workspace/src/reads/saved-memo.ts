// A memo on disk: its JSON on the first line, then the line of each summary that it holds, as it is.

import type { Memo } from "@suss/evaluator";
import type { Store } from "../cache/store.js";
import { splitLines } from "../summaries/split-lines.js";
import { writtenIn } from "./written.js";

export function saveWithLines(store: Store, name: string, data: { memo: Memo }): void {
  const all = [...writtenIn(data.memo.units)];
  const lines = all.map(({ line }) => line);
  for (const [index, written] of all.entries()) Object.assign(written, { line: index });
  const json = JSON.stringify(data);
  for (const [index, written] of all.entries()) written.line = lines[index] as Buffer;
  store.set(name, [Buffer.from(`${json}\n`), ...lines]);
}

export function loadWithLines<Data extends { memo: Memo }>(store: Store, name: string): Data | undefined {
  const bytes = store.get(name);
  if (!bytes) return undefined;
  const [json, ...lines] = splitLines(bytes);
  const data: Data = JSON.parse(String(json));
  for (const written of writtenIn(data.memo.units)) written.line = lines[Number(written.line)] as Buffer;
  return data;
}
