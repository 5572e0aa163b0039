import type { RawBranch, RawCodeStructure } from "@suss/extractor";
import { ROOT } from "../logic/path.js";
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

/** One structure for each file, with its effects in the order of its lines. */
export function mergeInits(inits: readonly RawCodeStructure[]): RawCodeStructure[] {
  const byFile = new Map<string, RawCodeStructure>();
  for (const init of inits) {
    const earlier = byFile.get(init.location.file)?.branches[0]?.effects ?? [];
    const branch = init.branches[0] as RawBranch;
    const effects = [...earlier, ...branch.effects].sort((a, b) => (a.location?.start ?? 0) - (b.location?.start ?? 0));
    byFile.set(init.location.file, { ...init, branches: [{ ...branch, effects, provenance: undefined }] });
  }
  return [...byFile.values()];
}
