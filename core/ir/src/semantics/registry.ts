import { z } from "zod";
import { openUnion } from "../schema/open-union.js";
import { RuntimeConfigSchema, runtimeConfig, UnitInvocationSchema, unitInvocation } from "./deployed.js";
import { FunctionCallSchema, functionCall } from "./function-call.js";
import { GraphqlOperationSchema, GraphqlResolverSchema, graphqlOperation, graphqlResolver } from "./graphql.js";
import { IoSchema, io } from "./io.js";
import { MessageBusSchema, messageBus } from "./message-bus.js";
import { MetricSchema, metric } from "./metric.js";
import { RestSchema, rest } from "./rest.js";
import { StorageSchema, storage } from "./storage.js";
import type { Variant } from "./variant.js";

const SemanticsSchema = openUnion(
  "name",
  z.discriminatedUnion("name", [
    RestSchema,
    FunctionCallSchema,
    GraphqlResolverSchema,
    GraphqlOperationSchema,
    MessageBusSchema,
    StorageSchema,
    RuntimeConfigSchema,
    MetricSchema,
    UnitInvocationSchema,
    IoSchema,
  ]),
);
export type Semantics = z.infer<typeof SemanticsSchema>;
export type SemanticsOf<Name extends Semantics["name"]> = Extract<Semantics, { name: Name }>;

export const BindingSchema = z
  .object({ transport: z.string(), semantics: SemanticsSchema, recognition: z.string() })
  .meta({ id: "BoundaryBinding" });
export type BoundaryBinding = z.infer<typeof BindingSchema>;

const VARIANTS: { [Name in Semantics["name"]]: Variant<SemanticsOf<Name>> } = {
  rest,
  "function-call": functionCall,
  "graphql-resolver": graphqlResolver,
  "graphql-operation": graphqlOperation,
  "message-bus": messageBus,
  storage,
  "runtime-config": runtimeConfig,
  metric,
  "unit-invocation": unitInvocation,
  io,
};

const variantOf = ({ name }: Semantics): Variant<Semantics> | undefined =>
  Object.hasOwn(VARIANTS, name) ? VARIANTS[name] : undefined;

/** The string that both sides of a boundary share, such as `GET /orders/{id}`, or null when it has none. */
export function boundaryKey({ semantics }: BoundaryBinding): string | null {
  return variantOf(semantics)?.key(semantics) ?? null;
}

/** How reports spell a boundary. */
export function boundaryLabel(binding: BoundaryBinding): string {
  const { semantics, recognition } = binding;
  return boundaryKey(binding) ?? variantOf(semantics)?.label?.(semantics) ?? `${semantics.name}:${recognition}`;
}
