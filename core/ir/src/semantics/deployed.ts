import { z } from "zod";
import { stated, type Variant } from "./variant.js";

export const RuntimeConfigSchema = z.object({
  name: z.literal("runtime-config"),
  deploymentTarget: stated.optional(),
  instanceName: stated.optional(),
});

export const runtimeConfig: Variant<z.infer<typeof RuntimeConfigSchema>> = {
  key: () => null,
  label: ({ instanceName }) => (instanceName ? `runtime-config:${instanceName}` : "runtime-config"),
};

export const UnitInvocationSchema = z.object({
  name: z.literal("unit-invocation"),
  deploymentTarget: z.string(),
  instanceName: stated,
});

const FUNCTION_ARN = /^arn:.*:function:([^:]+).*$/;

export const unitInvocation: Variant<z.infer<typeof UnitInvocationSchema>> = {
  key: ({ deploymentTarget, instanceName }) =>
    instanceName ? `unit:${deploymentTarget} ${instanceName.replace(FUNCTION_ARN, "$1")}` : null,
};
