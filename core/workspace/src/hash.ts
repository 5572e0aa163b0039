import { createHash } from "node:crypto";

export function hashOf(content: string | Uint8Array | readonly Uint8Array[]): string {
  const hash = createHash("sha1");
  for (const part of Array.isArray(content) ? content : [content]) hash.update(part);
  return hash.digest("hex");
}
