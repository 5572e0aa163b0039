import { type BoundaryBinding, type Semantics, type SemanticsOf, spelledRoute } from "@suss/behavioral-ir";
import { z } from "zod";
import { text } from "./rules.js";
import { InputFieldsSchema, RequestSchema } from "./shape.js";

const common = { transport: text.optional(), receives: InputFieldsSchema.optional() };

export const BoundarySchema = z.discriminatedUnion("semantics", [
  z.strictObject({
    ...common,
    semantics: z.literal("rest"),
    method: text,
    path: text,
    receives: RequestSchema.optional(),
  }),
  z.strictObject({
    ...common,
    semantics: z.literal("function-call"),
    package: text.optional(),
    exportPath: z.array(text).optional(),
    module: text.optional(),
    exportName: text.optional(),
  }),
  z.strictObject({ ...common, semantics: z.literal("message-bus"), messageBus: text, channel: text.nullish() }),
  z.strictObject({
    ...common,
    semantics: z.literal("unit-invocation"),
    deploymentTarget: text,
    instanceName: text.nullish(),
  }),
  z.strictObject({
    ...common,
    semantics: z.literal("storage"),
    storageSystem: text.nullish(),
    scope: text.optional(),
    container: text.nullish(),
    accessPath: text.nullish(),
  }),
]);
export type IntentBoundary = z.infer<typeof BoundarySchema>;

/** A document's boundary as a summary would state it, so that both have the same key. */
export function toBinding(boundary: IntentBoundary): BoundaryBinding {
  const transport = boundary.transport ?? (boundary.semantics === "rest" ? "http" : "in-process");
  return { transport, semantics: toSemantics(boundary), recognition: "intent" };
}

function toSemantics(boundary: IntentBoundary): Semantics {
  switch (boundary.semantics) {
    case "rest": {
      const { method, path } = spelledRoute(`${boundary.method} ${boundary.path}`) ?? boundary;
      return { name: "rest", method, path };
    }
    case "function-call": {
      const { exportPath, module, exportName } = boundary;
      return { name: "function-call", package: boundary.package, exportPath, module, exportName };
    }
    case "message-bus": {
      const messageBus = boundary.messageBus as SemanticsOf<"message-bus">["messageBus"];
      return { name: "message-bus", messageBus, channel: boundary.channel ?? null };
    }
    case "unit-invocation": {
      const { deploymentTarget, instanceName = null } = boundary;
      return { name: "unit-invocation", deploymentTarget, instanceName };
    }
    case "storage": {
      const { storageSystem = null, scope = "default", container = null, accessPath = null } = boundary;
      return { name: "storage", storageSystem, scope, container, accessPath };
    }
  }
}
