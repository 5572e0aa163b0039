import type { RawBranch, RawCodeStructure } from "@suss/extractor";
import { groupBy } from "../group-by.js";
import { ROOT } from "../logic/path.js";
import type { Project } from "../project/project.js";
import type { Mod } from "../values/types.js";
import { branchesOf } from "./branches.js";
import type { NotedEffect } from "./state.js";
import { locationOf } from "./structure.js";

/** The top level of a file, with one of its effects. */
export function moduleInit(module: Mod, effect: NotedEffect): RawCodeStructure {
  const focus = { module, start: 0, end: module.lowered?.text.length ?? 0 };
  const segment = { focus, base: ROOT, sideSteps: 0 };
  return {
    kind: "module-init",
    location: locationOf(focus),
    identity: { name: "module", nameKind: "label", exportPath: null, boundaryBinding: null },
    inputs: [],
    branches: branchesOf([{ path: ROOT, segment, output: { type: "void" }, site: undefined }], [effect], [segment]),
    gaps: [],
  };
}

/** A read that recalls the same parts gives the same structure. */
const merged = new WeakMap<RawCodeStructure, { parts: RawCodeStructure[]; whole: RawCodeStructure }>();

/** One structure for each file, with its effects in the order of its lines. */
export function mergeInits(inits: readonly RawCodeStructure[], compact: Project["compact"]): RawCodeStructure[] {
  return groupBy(inits, ({ location }) => location.file).map((parts) => {
    const last = parts.at(-1) as RawCodeStructure;
    const known = merged.get(last);
    if (known?.parts.length === parts.length && known.parts.every((part, at) => part === parts[at])) return known.whole;
    const effects = parts.flatMap(({ branches }) => branches[0]?.effects ?? []);
    effects.sort((a, b) => (a.location?.start ?? 0) - (b.location?.start ?? 0));
    const whole = compact({
      ...last,
      branches: [{ ...(last.branches[0] as RawBranch), effects, provenance: undefined }],
    });
    merged.set(last, { parts, whole });
    return whole;
  });
}
