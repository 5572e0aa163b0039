import type { BehavioralSummary } from "@suss/behavioral-ir";
import type { Shape } from "./forms.js";

/** What `suss ask --json` writes. */
export interface Answer {
  question: string;
  shape: Shape;
  subject: string;
  /** False when the subject is absent or ambiguous, or there is no such chain. An empty answer is still found. */
  found: boolean;
  headline: string;
  items: Item[];
  /** Inputs that a full answer would need. */
  needs: string[];
  /** What went unread, and so may be missing from the answer. */
  caveats: string[];
  /** The modules of suss.json that the items are in. */
  modules?: string[];
  /** What an absent or ambiguous subject may have meant. */
  candidates?: string[];
}

export interface UnknownQuestion {
  question: string;
  answer: null;
  message: string;
}

/** One row of an answer. Which keys it has depends on the question. */
export interface Item {
  kind?: "group" | "caller" | "call" | "gap";
  what?: string;
  name?: string;
  detail?: string;
  from?: string;
  to?: string;
  boundary?: string;
  relation?: string;
  fields?: string[];
  unit?: string;
  module?: string;
  file?: string;
  line?: number;
  via?: string;
  /** The boundary that `unit` serves. */
  provides?: string;
  /** The units on the way, the first and the last included. */
  chain?: string[];
  /** The way leads through a call whose target is chosen at run time. */
  possible?: true;
  group?: string;
  count?: number;
  reason?: string;
  source?: string;
}

export interface Reply extends Pick<Answer, "headline" | "items">, Partial<Pick<Answer, "needs" | "caveats">> {
  /** The units whose unfollowed calls could hide more items. */
  searched?: Iterable<BehavioralSummary>;
}

/** The question names something that is not there, or that could be several things. */
export class NoAnswer extends Error {
  constructor(
    message: string,
    readonly candidates: string[] = [],
    readonly searched: Iterable<BehavioralSummary> = [],
  ) {
    super(message);
  }
}
