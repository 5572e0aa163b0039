import type { BehavioralSummary, Range } from "@suss/behavioral-ir";

/** A parsed JSON, JSONC, YAML or TOML file. */
export interface ContractDocument {
  readonly data: unknown;
  /** The lines of the value at a path of keys, or of its nearest parent. */
  linesOf(path: readonly (string | number)[]): Range;
}

/** A reader does no I/O of its own, so that suss knows what a result depends on. Paths start at the project's root. */
export interface ContractContext {
  /** The file, folder or URL to read. */
  readonly source: string;
  readonly options: Readonly<Record<string, unknown>>;
  /** Rejects, naming the file and cause, when it cannot be read. A URL is read only when `source` is one. */
  readText(file: string): Promise<string>;
  /** A YAML tag such as `!Ref x` is read as `{ "!Ref": "x" }`. */
  readDocument(file: string): Promise<ContractDocument>;
  /** The files below a folder, at any depth, or the file itself. */
  filesUnder(path: string): readonly string[];
  /** Tells the user about something that was skipped. */
  warn(message: string): void;
  /** Stops the read with an error that names the file. */
  fail(message: string, at?: { file?: string; line?: number }): never;
}

/** Turns a specification, schema or manifest into summaries. It is the default export of its package. */
export interface ContractReader {
  readonly name: string;
  read(context: ContractContext): Promise<BehavioralSummary[]>;
}

export function defineContractReader(reader: ContractReader): ContractReader {
  return reader;
}
