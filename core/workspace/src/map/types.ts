import type { Severity } from "@suss/checker";
import type { Declaration } from "../questions/answers/declares.js";
import type { Place } from "../questions/units.js";

/** What `suss map --json` writes, and what the page shows. */
export interface MapData {
  version: 1;
  project: string;
  counts: { routes: number; tables: number; envVars: number; checked: number; boundaries: number; notFollowed: number };
  entries: MapEntry[];
  findings: MapFinding[];
  cards: MapCard[];
  graph: MapGraph;
  reads: MapRead[];
  /** Faults of the run itself. */
  problems: string[];
  /** The calls that suss could not follow, the most frequent first. */
  notFollowed: { callee: string; units: number; place: Place }[];
}

export interface MapEntry {
  /** Stable between runs. The page puts it in the URL. */
  id: string;
  /** A `call` is a request that no route of the project takes. */
  kind: "route" | "page" | "field" | "type" | "function" | "queue" | "table" | "variable" | "call";
  label: string;
  service?: string;
  /** The function that serves it, or else the contract that declares it. */
  source?: Place & { name: string; recognition: string; isCode: boolean };
  outcomes: { ending: string; status?: number; when: string; from?: string; place: Place }[];
  declares: Declaration[];
  reach: MapReach[];
  callers: (Place & { name: string; relation: string; fields?: string[] })[];
  /** What suss could not follow or read in it. */
  gaps: string[];
  /** Positions in `findings`. */
  findings: number[];
}

export interface MapReach {
  entry: string;
  relation: string;
  through: string[];
}

export interface MapFinding {
  id: string;
  kind: string;
  severity: Severity;
  boundary: string;
  description: string;
  help: string;
  provider: Place & { name: string };
  consumer: Place & { name: string };
}

/** One thing worth knowing, with the ids of the entries or findings that show it. */
export interface MapCard {
  title: string;
  text: string;
  links: string[];
}

export interface MapGraph {
  nodes: {
    id: string;
    kind: "client" | "service" | "queue" | "store" | "external";
    label: string;
    entries: string[];
  }[];
  edges: { from: string; to: string; relations: string[]; count: number }[];
}

export interface MapRead {
  command: string;
  files: number;
  summaries: number;
  failure?: string;
  problems: { file: string; line?: number; message: string }[];
}
