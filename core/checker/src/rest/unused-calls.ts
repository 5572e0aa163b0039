import type { Finding } from "../finding.js";
import type { Endpoint } from "./endpoint.js";

/** A call that is never made breaks nothing yet, so its finding is one level lower, and says why. */
export function allowingForDisuse({ http: { unusedIn } }: Endpoint, found: Finding): Finding {
  if (!unusedIn || found.severity === "info") return found;
  const description = `${found.description}. Nothing in the project uses ${unusedIn}`;
  return { ...found, severity: found.severity === "error" ? "warning" : "info", description };
}
