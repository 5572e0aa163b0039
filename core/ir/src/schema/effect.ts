import { z } from "zod";
import { BindingSchema } from "../semantics/registry.js";
import { RangeSchema } from "./location.js";
import { openUnion } from "./open-union.js";
import { PredicateSchema } from "./predicate.js";
import { TypeShapeSchema } from "./shape.js";

const names = z.array(z.string());
const freeForm = z.unknown().optional();

const InteractionSchema = openUnion(
  "class",
  z.discriminatedUnion("class", [
    z.object({
      class: z.literal("storage-access"),
      kind: z.enum(["read", "write"]),
      fields: names,
      selector: names.optional(),
      /** Names that may be no field of this container. They count as used, and are never reported. */
      possibleFields: names.optional(),
      /** Names that must be a field of this container or of one of the others. */
      sharedFields: z.array(z.object({ name: z.string(), others: names })).optional(),
      /** The names are the database's own, as in SQL text, rather than a model's. */
      physical: z.boolean().optional(),
      /** The schema that SQL text names, if not the default one. Its table may only share the name of a declared one. */
      schema: z.string().optional(),
      operation: z.string().optional(),
      relationPath: names.optional(),
      relationKey: z.union([z.boolean(), z.string()]).optional(),
    }),
    z.object({
      class: z.literal("service-call"),
      method: z.string(),
      payload: freeForm,
      responseShape: TypeShapeSchema.optional(),
    }),
    z.object({ class: z.literal("message-send"), body: freeForm, routingKey: z.string().optional() }),
    z.object({ class: z.literal("message-receive"), body: freeForm }),
    z.object({ class: z.literal("unit-invoke"), payload: freeForm }),
    z.object({
      class: z.literal("config-read"),
      name: z.string().nullable(),
      defaulted: z.boolean(),
      default: freeForm,
    }),
    z.object({ class: z.literal("metadata-read"), name: z.string() }),
    z.object({
      class: z.literal("schedule"),
      via: z.string(),
      hasDelay: z.boolean(),
      callbackRef: z.discriminatedUnion("type", [
        z.object({ type: z.literal("literal") }),
        z.object({ type: z.literal("identifier"), name: z.string() }),
        z.object({ type: z.literal("opaque"), reason: z.string() }),
      ]),
    }),
    z.object({ class: z.literal("stream-write"), payload: z.unknown(), serialized: z.enum(["json", "text"]) }),
  ]),
);
export type Interaction = z.infer<typeof InteractionSchema>;

export const ReceiverClassSchema = z.object({ file: z.string(), name: z.string() });

const sites = { count: z.int().min(2).optional(), location: RangeSchema.optional() };
const gated = { ...sites, preconditions: z.array(PredicateSchema).optional() };

export const EffectSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("mutation"),
    target: z.string(),
    operation: z.enum(["create", "update", "delete"]),
    ...sites,
  }),
  z.object({ type: z.literal("emission"), event: z.string(), payload: freeForm, ...sites }),
  z.object({ type: z.literal("stateChange"), variable: z.string(), newValue: freeForm, ...sites }),
  z.object({
    type: z.literal("invocation"),
    callee: z.string(),
    args: z.array(z.unknown()),
    async: z.boolean(),
    summary: z.string().optional(),
    possibleSummaries: names.optional(),
    argsSummary: z.record(z.string(), z.string()).optional(),
    calleeParameter: z.int().optional(),
    receiverClass: ReceiverClassSchema.optional(),
    ...gated,
  }),
  z.object({
    type: z.literal("interaction"),
    binding: BindingSchema,
    callee: z.string().optional(),
    groupId: z.string().optional(),
    interaction: InteractionSchema,
    /** The file that `location` is in, when the unit reached the interaction through a call. */
    file: z.string().optional(),
    ...gated,
  }),
]);
export type Effect = z.infer<typeof EffectSchema>;
