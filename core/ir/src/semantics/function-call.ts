import { z } from "zod";
import type { Variant } from "./variant.js";

export const FunctionCallSchema = z.object({
  name: z.literal("function-call"),
  package: z.string().optional(),
  exportPath: z.array(z.string()).optional(),
  module: z.string().optional(),
  exportName: z.string().optional(),
});

export const functionCall: Variant<z.infer<typeof FunctionCallSchema>> = {
  key(call) {
    if (call.package && call.exportPath?.length) return `fn:${call.package}::${call.exportPath.join(".")}`;
    return call.module && call.exportName ? `fn:${call.module}::${call.exportName}` : null;
  },
};
