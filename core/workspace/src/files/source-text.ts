import { readFileSync, statSync } from "node:fs";
import { decodeText, describeCause } from "@suss/documents";
import { hashOf } from "../hash.js";
import { isSourceFile } from "../plan/ecosystems.js";

const MAX_SOURCE_MB = 8;
const MAX_OTHER_MB = 128;
const LONG_LINE = 1000;
const LARGE_FILE = 100_000;
/** `!0` and `!1`, which minifiers write for `true` and `false`. */
const MINIFIED_BOOLEAN = /[=:,(] ?![01][,;)}]/g;

/** A file's text, or why it is not read. `hash` changes whenever the answer could. */
export type FileContent = { hash: string } & (
  | { text: string }
  | { text?: undefined; skipped: string; isHarmless?: true }
);

export const ABSENT = "absent";

export function loadFile(file: string): FileContent {
  const limit = isSourceFile(file) ? MAX_SOURCE_MB : MAX_OTHER_MB;
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return { hash: ABSENT, skipped: "is not a file" };
    if (stats.size > limit * 2 ** 20) return { hash: "huge", skipped: `is larger than the limit of ${limit} MB` };
    const bytes = readFileSync(file);
    const hash = hashOf(bytes);
    const text = decodeText(bytes);
    if (isBinary(text)) return { hash, skipped: "is not text", isHarmless: true };
    if (isSourceFile(file) && isBundle(text)) return { hash, skipped: "is minified or bundled", isHarmless: true };
    return { hash, text };
  } catch (error) {
    return { hash: ABSENT, skipped: `cannot be read: ${describeCause(error)}` };
  }
}

/** One NUL may be part of a string literal. */
function isBinary(text: string): boolean {
  const head = text.slice(0, 1024);
  return head.includes("\0") && (head.match(/[\0\uFFFD]/g) ?? []).length > Math.min(4, head.length / 16);
}

/** Long lines alone prove nothing, since people write data on them. Minified ones are full of functions. */
function isBundle(text: string): boolean {
  if (text.length < 4 * LONG_LINE) return false;
  // What webpack and esbuild put around the modules.
  if (text.includes("\n/******/ ") || /^ *var __commonJS = /m.test(text.slice(0, 2 * LONG_LINE))) return true;
  // A minifier may keep lines short, and a formatter may have laid its output out again.
  const shortBooleans = text.length > LARGE_FILE ? (text.match(MINIFIED_BOOLEAN)?.length ?? 0) : 0;
  if (shortBooleans > text.length / (5 * LONG_LINE)) return true;
  let packed = "";
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = text.indexOf("\n", start);
    const stop = end < 0 ? text.length : end;
    if (stop - start > LONG_LINE) packed += text.slice(start, stop);
  }
  return (
    packed.length > text.length / 2 && (packed.match(/function ?\(|\) ?=>|; ?var |\} ?return /g) ?? []).length >= 20
  );
}
