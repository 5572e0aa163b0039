import type { PatternPack } from "@suss/extractor";
import type { Program, Query } from "../program.js";

export interface Observed {
  readonly status: number;
  readonly body: unknown;
}

export type Files = Record<string, string>;

/** A framework that programs are written for, read as, and run on. Each serves `GET /run`. */
export interface Target {
  readonly packs: readonly PatternPack[];
  write(program: Program): Files;
  /** For each project, the response to each query. */
  run(projects: readonly Files[], queries: readonly Query[]): Promise<Observed[][]>;
}

export function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
