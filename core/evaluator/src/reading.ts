import type { PatternPack, RawCodeStructure } from "@suss/extractor";
import type { LanguageAdapter, ProjectFiles } from "@suss/syntax";
import type { Memo } from "./memo/stored.js";

export interface ReadInput {
  /** May cover more than the project, so that sibling packages resolve. */
  readonly files: ProjectFiles;
  readonly adapter: LanguageAdapter;
  readonly packs: readonly PatternPack[];
  /** Each pack's options, by its name. */
  readonly options?: Readonly<Record<string, unknown>>;
  /** The project's own files, of any kind. */
  readonly sources: readonly string[];
  /** What an earlier read of the same files left, to evaluate only what an edit affects. */
  readonly previous?: Memo;
  /** A hash of a file's content, when the caller has one already. */
  hashOf?(file: string): string;
  readonly modules?: readonly ProjectModule[];
  /** Turns each finished structure into what is kept of it. It must leave its key, kind, location, identity and metadata. */
  compact?(structure: RawCodeStructure): RawCodeStructure;
}

/** A folder that the project treats as one part, and the files whose exports are its public face. */
export interface ProjectModule {
  readonly name: string;
  readonly root: string;
  readonly publicFiles: readonly string[];
}

export interface Problem {
  file: string;
  line?: number;
  message: string;
}

export interface Reading {
  structures: RawCodeStructure[];
  /** Files that could not be read whole. */
  problems: Problem[];
  /** How often each row of each pack was used. */
  matches: { pack: string; row: string; count: number }[];
  packErrors: { pack: string; message: string }[];
  memo: Memo;
  /** The units that were evaluated rather than recalled, each named by its kind and place. */
  evaluated: string[];
}
