import { z } from "zod";
import { BindingSchema } from "../semantics/registry.js";
import { EffectSchema, ReceiverClassSchema } from "./effect.js";
import { LocationSchema, RangeSchema } from "./location.js";
import { OutputSchema } from "./output.js";
import { PredicateSchema, ValueRefSchema } from "./predicate.js";
import { TypeShapeSchema } from "./shape.js";

export const SCHEMA_VERSION = 6;

export const PROVIDER_KINDS = [
  "handler",
  "loader",
  "action",
  "middleware",
  "resolver",
  "worker",
  "component",
  "hook",
  "library",
] as const;
export const CONSUMER_KINDS = ["client", "consumer", "caller", "module-init", "scheduled-callback", "test"] as const;

/** New kinds arrive without a version bump, so any other name is valid too. */
export type UnitKind = (typeof PROVIDER_KINDS)[number] | (typeof CONSUMER_KINDS)[number] | (string & {});

const names = z.array(z.string());
const MetadataSchema = z.record(z.string(), z.unknown());

const ConfidenceSchema = z.object({
  source: z.enum(["inferred_static", "declared", "derived", "inferred_ai"]),
  level: z.enum(["high", "medium", "low"]),
  corroboration: z
    .object({
      outcome: z.enum(["observed", "refuted", "untested"]),
      runs: z.int(),
      counterexample: z.unknown().optional(),
      reason: z.string().optional(),
    })
    .optional(),
});
export type Confidence = z.infer<typeof ConfidenceSchema>;

const InputSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("parameter"),
    name: z.string(),
    position: z.int(),
    role: z.string().nullable(),
    field: z.string().optional(),
    shape: TypeShapeSchema.nullable(),
  }),
  z.object({
    type: z.literal("injection"),
    name: z.string(),
    mechanism: z.string(),
    shape: TypeShapeSchema.nullable(),
  }),
  z.object({ type: z.literal("hookReturn"), hook: z.string(), destructuredFields: names }),
  z.object({ type: z.literal("contextValue"), context: z.string(), accessedFields: names }),
  z.object({ type: z.literal("closure"), name: z.string() }),
]);
export type Input = z.infer<typeof InputSchema>;

const TransitionSchema = z.object({
  id: z.string(),
  conditions: z.array(PredicateSchema),
  output: OutputSchema,
  effects: z.array(EffectSchema),
  location: RangeSchema,
  isDefault: z.boolean(),
  confidence: ConfidenceSchema.optional(),
  expectedInput: TypeShapeSchema.optional(),
  provenance: z
    .array(
      z.object({
        at: z.object({ slot: z.enum(["field", "selector"]), effect: z.int(), name: z.string() }),
        from: z.array(ValueRefSchema),
      }),
    )
    .optional(),
  metadata: MetadataSchema.optional(),
});
export type Transition = z.infer<typeof TransitionSchema>;

const GapSchema = z.object({
  type: z.enum(["unhandledCase", "unreadOutcome", "unfollowedCall"]),
  conditions: z.array(PredicateSchema),
  consequence: z.enum(["frameworkDefault", "implicitThrow", "fallthrough", "unknown"]),
  description: z.string(),
  callee: z.string().optional(),
  usedAsValue: z.boolean().optional(),
});
export type Gap = z.infer<typeof GapSchema>;

export const SummarySchema = z.object({
  schemaVersion: z.int().min(1).max(SCHEMA_VERSION).optional(),
  kind: z.string().min(1) as z.ZodType<UnitKind>,
  location: LocationSchema,
  identity: z.object({
    id: z.string().optional(),
    name: z.string(),
    nameKind: z.enum(["binding", "label"]).optional(),
    exportPath: names.nullable(),
    boundaryBinding: BindingSchema.nullable(),
    deployableUnit: z
      .object({
        deploymentTarget: z.enum(["lambda", "ecs-task", "container", "k8s-deployment", "worker"]),
        instanceName: z.string(),
      })
      .optional(),
  }),
  inputs: z.array(InputSchema),
  transitions: z.array(TransitionSchema),
  gaps: z.array(GapSchema),
  confidence: ConfidenceSchema,
  inputReads: z.array(z.object({ input: z.string(), path: names })).optional(),
  definitions: z.record(z.string(), TypeShapeSchema).optional(),
  receiverClass: ReceiverClassSchema.optional(),
  metadata: MetadataSchema.optional(),
});
export type BehavioralSummary = z.infer<typeof SummarySchema>;
