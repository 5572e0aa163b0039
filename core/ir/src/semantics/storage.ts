import { z } from "zod";
import { stated, type Variant } from "./variant.js";

export const StorageSchema = z.object({
  name: z.literal("storage"),
  storageSystem: stated,
  scope: z.string(),
  container: stated,
  accessPath: stated,
});

export const storage: Variant<z.infer<typeof StorageSchema>> = {
  key: () => null,
  label({ storageSystem, scope, container, accessPath }) {
    if (!container) return null;
    const within = scope === "default" ? "" : `${scope}/`;
    return `${storageSystem ?? "storage"}:${within}${container}${accessPath ? `#${accessPath}` : ""}`;
  },
};
