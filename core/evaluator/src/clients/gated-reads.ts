// Code that serves several shapes of a body reads some fields only where another is missing, or holds a certain text.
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
        return gate && gate.is !== true && others.every(({ on }) => gateOf(on, other)?.is === gate.is) ? gate : [];
      });
      return first && when.length > 0 ? { field: first.field, when } : [];
    });
  return unlessCostly(LIMITS.answerNodes, gated) ?? [];
}
