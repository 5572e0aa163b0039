import type { Gap } from "@suss/behavioral-ir";
import { LIMITS } from "../limits.js";
import type { Run } from "../run.js";

/** Gaps at set-up are dropped: what could not be read there shows on the routes that it affects. */
export function addGap(run: Run, gap: Pick<Gap, "type" | "description" | "callee">, cause?: "budget"): void {
  const { unit } = run;
  if (!unit || run.isDead || (cause === "budget" && unit.linksCalls)) return;
  const sameType = [...unit.gaps.values()].filter(({ type }) => type === gap.type).length;
  if (sameType < LIMITS.gaps) unit.gaps.set(gap.description, { conditions: [], consequence: "unknown", ...gap });
}
