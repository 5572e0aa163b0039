import { readFileSync, statSync } from "node:fs";
import { describeCause, UserError } from "./error.js";
import { DOCUMENT_LIMITS } from "./limits.js";

/** Reads a text file as `decodeText` does, and takes a lone CR for a line end too. Errors call it `name`. */
export function readText(path: string, name = path): string {
  let bytes: Buffer;
  try {
    if (statSync(path).size > DOCUMENT_LIMITS.bytes) throw new Error(tooLarge(DOCUMENT_LIMITS.bytes));
    bytes = readFileSync(path);
  } catch (cause) {
    throw new UserError(`cannot be read: ${describeCause(cause)}`, { file: name, cause });
  }
  const text = decodeText(bytes).replaceAll("\r", "\n");
  if (text.slice(0, 512).includes("\0")) {
    throw new UserError("is not text, or is UTF-16 with no byte order mark. Save it as UTF-8.", { file: name });
  }
  return text;
}

/** Decodes UTF-8, or UTF-16 that has a byte order mark. The mark is dropped and CRLF becomes LF. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes).replaceAll("\r\n", "\n");
}

export function tooLarge(limit: number): string {
  return `it is larger than the limit of ${limit / 1024 / 1024} MB`;
}

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}
