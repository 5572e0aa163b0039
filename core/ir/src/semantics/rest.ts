import { z } from "zod";
import { normalizePath } from "../route-path.js";
import { stated, type Variant } from "./variant.js";

export const RestSchema = z.object({
  name: z.literal("rest"),
  method: stated,
  path: stated,
  declaredResponses: z.array(z.int()).optional(),
});

export const rest: Variant<z.infer<typeof RestSchema>> = {
  key: ({ method, path }) => (method && path ? `${method.toUpperCase()} ${normalizePath(path)}` : null),
  label: ({ method, path }) => `${method?.toUpperCase() ?? "ANY"} ${path ? normalizePath(path) : "?"}`,
};
