import type {
  BehavioralSummary,
  Effect,
  Gap,
  Input,
  Output,
  Predicate,
  Range,
  SourceLocation,
  Transition,
  TypeShape,
  UnitKind,
  WrapperRef,
} from "@suss/behavioral-ir";

/** A test as it is written, and whether the path takes it or passes it by. */
export interface RawCondition {
  text: string;
  positive: boolean;
  predicate: Predicate;
}

export interface RawBranch {
  conditions: RawCondition[];
  output: Output;
  /** An invocation's `summary` holds the `key` of the structure that it reaches. */
  effects: Effect[];
  location: Range;
  /** The wrapper that the outcome starts in, when that is not the unit itself. */
  from?: WrapperRef;
  expectedInput?: TypeShape;
  provenance?: Transition["provenance"];
  metadata?: Record<string, unknown>;
}

/** What was read of one unit: plain data, with no trace of the language that it came from. */
export interface RawCodeStructure {
  /** Names the function, for invocations that reach it. */
  key?: string;
  kind: UnitKind;
  location: SourceLocation;
  identity: Omit<BehavioralSummary["identity"], "id">;
  inputs: Input[];
  /** In the order in which they are decided. */
  branches: RawBranch[];
  gaps: Gap[];
  wrappers?: WrapperRef[];
  inputReads?: BehavioralSummary["inputReads"];
  receiverClass?: BehavioralSummary["receiverClass"];
  metadata?: Record<string, unknown>;
}
