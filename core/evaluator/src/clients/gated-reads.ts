// Code that serves several shapes of a body reads some fields only where another is missing, or holds a certain text.
import { isDeepStrictEqual } from "node:util";
import type { ReliedField } from "@suss/behavioral-ir";
import { descentOf } from "../bodies/carriers.js";
import { type Gate, gateOf, isOptional } from "../bodies/reads.js";
import { groupBy } from "../group-by.js";
import { LIMITS } from "../limits.js";
import { unlessCostly } from "../logic/bdd.js";
import { wasTested } from "../values/facts.js";
import type { Watched } from "./response.js";

type GatedField = Required<Pick<ReliedField, "field" | "when">>;

export function gatedReads({ body, reads }: Watched): GatedField[] {
  const tested = new Set(reads.flatMap(({ member }) => (wasTested(member) ? member : [])));
  if (tested.size === 0) return [];
  const asked = [...tested].map((member) => ({ member, path: descentOf(member).path }));
  const needed = reads.flatMap(({ member, path }) => {
    const { root, path: field } = descentOf(member);
    return root === body && member.key !== undefined && !isOptional(member) ? { field, on: path.bdd } : [];
  });
  const gated = (): GatedField[] =>
    groupBy(needed, ({ field }) => String(field)).flatMap(([first, ...others]) => {
      const when = asked.flatMap((other): Gate | [] => {
        const gate = first && gateOf(first.on, other);
        if (!gate || !isNews(gate, first.field)) return [];
        return others.every(({ on }) => isDeepStrictEqual(gateOf(on, other), gate)) ? gate : [];
      });
      return first && when.length > 0 ? { field: first.field, when } : [];
    });
  return unlessCostly(LIMITS.answerNodes, gated) ?? [];
}

/** That a field's holder is there goes without saying, and `readsOnlyWith` has the top-level fields that must be true. */
function isNews(gate: Gate, field: readonly string[]): boolean {
  return gate.is !== true || (gate.field.length > 1 && gate.field.some((name, depth) => name !== field[depth]));
}
