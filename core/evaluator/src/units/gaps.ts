import type { Gap } from "@suss/behavioral-ir";
import { LIMITS } from "../limits.js";
import type { Run } from "../run.js";

/** Gaps at set-up are dropped: what could not be read there shows on the routes that it affects. */
export function addGap(run: Run, gap: Pick<Gap, "type" | "description" | "callee">, cause?: "budget"): void {
  const { unit } = run;
  if (!unit || run.isDead || (cause === "budget" && unit.linksCalls)) return;
  if (unit.gaps.has(gap.description)) return;
  let sameType = 0;
  for (const { type } of unit.gaps.values()) if (type === gap.type) sameType++;
  if (sameType < LIMITS.gaps) unit.gaps.set(gap.description, { conditions: [], consequence: "unknown", ...gap });
}
