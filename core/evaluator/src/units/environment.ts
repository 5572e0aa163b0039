import { split } from "../interpret/flow.js";
import type { Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import { stringOf, unknown } from "../values/make.js";
import type { Val } from "../values/types.js";
import { noteInteraction } from "./effects.js";

export function environmentVariable(run: Run, key: Val): Val {
  return split(run, key, (each) => {
    const name = stringOf(each);
    const value = unknown(run, () => ({ type: "dependency", name: "env", accessChain: [name ?? "?"] }));
    value.variable = name;
    const pack = run.library.environmentPack();
    if (!pack) return value;
    noteInteraction(run, pack, { transport: "os", semantics: { name: "runtime-config" } }, () => {
      const { fallback } = value;
      const given = fallback?.kind === "literal" ? { default: fallback.value ?? null } : {};
      return { class: "config-read", name: name ?? null, defaulted: fallback !== undefined, ...given };
    });
    return value;
  });
}

/** Notes that the code has another value to use when this one is missing. */
export function noteDefault(value: Val, fallback: Val): void {
  for (const each of alternatives(value)) if (each.kind === "unknown") each.fallback ??= fallback;
}
