// One function often loads every controller and registers every route. If it depended on the whole of each file, an edit
// to one handler would evaluate all routes again. So code that only loads a file depends on its skeleton, which is its
// text outside the bodies of functions, and set-up depends on no other bodies than those that it runs.

import type { Module, Span } from "@suss/syntax";
import type { Fn, Mod } from "../values/types.js";

const PREFIX = "\0part\0";
const SKELETON = "skeleton";

/** A lowered file, whose text is also a dependency of whoever asks for it. */
export class Lowered implements Module {
  /** For a caller that notes what it reads itself. */
  readonly unnotedText: string;
  readonly body: Module["body"];
  readonly bodies: readonly Span[];
  readonly exports: Module["exports"];
  readonly starImports: Module["starImports"];
  readonly syntaxErrors: Module["syntaxErrors"];

  constructor(
    private readonly module: Mod,
    { text, body, bodies = [], exports, starImports, syntaxErrors }: Module,
  ) {
    this.unnotedText = text;
    this.body = body;
    this.bodies = bodies;
    this.exports = exports;
    this.starImports = starImports;
    this.syntaxErrors = syntaxErrors;
  }

  get text(): string {
    this.module.note(this.module.file);
    return this.unnotedText;
  }
}

export function skeletonOf(file: string, { bodies }: Lowered): string {
  return bodies.length > 0 ? `${PREFIX}${SKELETON}\0${file}` : file;
}

/** Makes the running code depend on a function's text, and not on where it stands. */
export function noteBody({ node, frame: { module } }: Fn): void {
  const bodies = module.lowered?.bodies ?? [];
  const index = firstEndingFrom(bodies, node.end);
  module.note(module.skeleton);
  if ((bodies[index]?.start ?? node.end) < node.end) module.note(`${PREFIX}${index}\0${module.file}`);
}

/** Whether a stretch of the top level has a function's body in it. */
export function holdsBody({ bodies }: Lowered, { start, end }: Span): boolean {
  const body = bodies[firstEndingFrom(bodies, start + 1)];
  return body !== undefined && start <= body.start && body.start < end;
}

export function parsePart(name: string): { file: string; part: string } | undefined {
  if (!name.startsWith(PREFIX)) return undefined;
  const divide = name.indexOf("\0", PREFIX.length);
  return { file: name.slice(divide + 1), part: name.slice(PREFIX.length, divide) };
}

export function textOfPart({ unnotedText: text, bodies }: Lowered, part: string): string {
  const body = bodies[Number(part)];
  if (part !== SKELETON) return body ? text.slice(body.start, body.end) : "";
  const starts = [0, ...bodies.map(({ end }) => end)];
  return starts
    .map((start, index) => text.slice(start, bodies[index]?.start).replace(/^\s*\n/, "\n"))
    .join("\0")
    .trim();
}

function firstEndingFrom(bodies: readonly Span[], offset: number): number {
  let [low, high] = [0, bodies.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((bodies[middle] as Span).end < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
