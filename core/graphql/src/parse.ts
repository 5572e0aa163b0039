import { createRequire } from "node:module";
import type { Range } from "@suss/behavioral-ir";
import type { ASTNode, DefinitionNode } from "graphql";

type Language = typeof import("graphql/language/index.js");

let loaded: Language | undefined;

/** The parser loads on first use, so that a project with no GraphQL never pays for it. */
export function language(): Language {
  loaded ??= createRequire(import.meta.url)("graphql/language/index.js") as Language;
  return loaded;
}

export interface GraphqlDocument {
  /** Empty when the text does not parse. */
  definitions: readonly DefinitionNode[];
  error?: { message: string; line?: number };
}

export function parseGraphql(text: string): GraphqlDocument {
  if (/^\s*$/.test(text.replace(/#.*/g, ""))) return { definitions: [] };
  try {
    return { definitions: language().parse(text).definitions };
  } catch (error) {
    const { message, locations } = error as Error & { locations?: { line: number }[] };
    return { definitions: [], error: { message, line: locations?.[0]?.line } };
  }
}

export function linesOf({ loc }: ASTNode, start = loc): Range {
  return { start: start?.startToken.line ?? 1, end: loc?.endToken.line ?? 1 };
}
