import type { ProjectModule } from "@suss/evaluator";
import type { Problem } from "../files/list.js";
import type { PluginUse } from "../plugins/resolve.js";
import type { Stub } from "../stubs/load.js";

/** Everything that a worker needs for a read, as plain data. */
export type Job = ExtractJob | ContractJob;

export interface ExtractJob {
  kind: "extract";
  top: string;
  /** Where the user's root is, from `top`. */
  base: string;
  all: readonly string[];
  /** From `top`. */
  sources: string[];
  language: string;
  workspace: string | undefined;
  packs: PluginUse[];
  stubs: Stub[];
  /** Folders, from `top`. */
  copiedLibraries: string[];
  /** The hashes of the files that are known to be readable. One that no unit needs is then never opened. */
  hashes: Record<string, string>;
  modules: ProjectModule[];
  /** Some units are evaluated although the memo has them, so that the first edit finds their code parsed and compiled. */
  warmsUp?: boolean;
}

export interface ContractJob {
  kind: "contract";
  root: string;
  source: string;
  reader: PluginUse;
}

/** What a read says about itself, beside its summaries. */
export interface ReadNotes {
  count: number;
  problems: Problem[];
  /** How often each row of each pack matched. */
  matches: { pack: string; row: string; count: number }[];
  packErrors: { pack: string; message: string }[];
  /** Packs that were left out, each with the option that it lacks. */
  packsNeedingConfig: string[];
  /** The content hash of every file that was asked for, found or not. An extract's paths start at the top. */
  inputs: Record<string, string>;
  /** The hash of each folder listing that a contract reader asked for. */
  listings: Record<string, string>;
}

export interface Outcome {
  /** The summaries. */
  lines: readonly Buffer[];
  notes: ReadNotes;
  /** Milliseconds by stage. */
  timings: Record<string, number>;
  /** The units that were evaluated, as opposed to recalled from an earlier read. */
  evaluated: string[];
  saveMemo?(): void;
}

/** What a thread is asked to do. */
export interface Task {
  job: Job;
  identity: string;
  layout: string;
  /** Where the result and the memo are kept between runs. */
  cacheFolder: string | undefined;
}

export type Reply<Lines = Outcome["lines"]> =
  (Omit<Outcome, "lines" | "saveMemo"> & { lines: Lines }) | { failure: string };

export function emptyNotes(): ReadNotes {
  return { count: 0, problems: [], matches: [], packErrors: [], packsNeedingConfig: [], inputs: {}, listings: {} };
}
