export { describeConditions, describeOutput, describePredicate, describeValue } from "./describe.js";
export { summaryRef, withIds } from "./ids.js";
export { type GivenBody, type Metadata, type ReliedField, readMetadata, type WrapperRef } from "./metadata.js";
export { parseSummaries, safeParseSummaries } from "./parse.js";
export { PathIndex } from "./path-index.js";
export { requestPaths } from "./request-paths.js";
export { comparePathSpecificity, expandChoices, normalizePath, pathCovers, pathsMeet } from "./route-path.js";
export type { Effect, Interaction } from "./schema/effect.js";
export type { Range, SourceLocation } from "./schema/location.js";
export type { Output, RenderNode } from "./schema/output.js";
export type { Comparison, Derivation, Predicate, ValueRef } from "./schema/predicate.js";
export { type TypeShape, TypeShapeSchema } from "./schema/shape.js";
export {
  type BehavioralSummary,
  CONSUMER_KINDS,
  type Confidence,
  type Gap,
  type Input,
  PROVIDER_KINDS,
  SCHEMA_VERSION,
  SummarySchema,
  type Transition,
  type UnitKind,
} from "./schema/summary.js";
export {
  type BoundaryBinding,
  boundaryKey,
  boundaryLabel,
  type Semantics,
  type SemanticsOf,
} from "./semantics/registry.js";
export { bodyShapesMatch, inlineDefinitions, isOptionalShape, type ShapeVerdict, unionOf } from "./shapes.js";
export { matchesSpelling, spelledRoute } from "./spelling.js";
