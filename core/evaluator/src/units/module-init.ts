import type { Effect } from "@suss/behavioral-ir";
import type { RawBranch, RawCodeStructure } from "@suss/extractor";
import { groupBy } from "../group-by.js";
import { ROOT } from "../logic/path.js";
import type { Note, VariableUse } from "../project/origin.js";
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
const merged = new WeakMap<RawCodeStructure, { parts: RawCodeStructure[]; uses: string; whole: RawCodeStructure }>();

/** One structure for each file, with its effects in the order of its lines. */
export function mergeInits(notes: readonly Note[], compact: Project["compact"]): RawCodeStructure[] {
  const inits = notes.flatMap((note) => ("init" in note ? note.init : []));
  const variables = notes.flatMap((note) => ("variable" in note ? note.variable : []));
  return groupBy(inits, ({ location }) => location.file).map((parts) => {
    const last = parts.at(-1) as RawCodeStructure;
    const known = merged.get(last);
    const own = variables.filter(({ file }) => file === last.location.file);
    const uses = JSON.stringify(own);
    const isSame = known?.parts.length === parts.length && known.parts.every((part, at) => part === parts[at]);
    if (isSame && known.uses === uses) return known.whole;
    const effects = distinct(parts.flatMap(({ branches }) => branches[0]?.effects ?? [])).map((each) =>
      withUses(each, own),
    );
    effects.sort((a, b) => (a.location?.start ?? 0) - (b.location?.start ?? 0));
    const whole = compact({
      ...last,
      branches: [{ ...(last.branches[0] as RawBranch), effects, provenance: undefined }],
    });
    merged.set(last, { parts, uses, whole });
    return whole;
  });
}

function withUses(effect: Effect, all: readonly VariableUse[]): Effect {
  if (effect.type !== "interaction" || effect.interaction.class !== "config-read") return effect;
  const { interaction } = effect;
  const uses = all.filter(({ name }) => name === interaction.name);
  if (uses.length === 0 || uses.some(({ isRequired }) => isRequired)) return effect;
  const given = [interaction, ...uses].find((each) => each.default !== undefined);
  return { ...effect, interaction: { ...interaction, defaulted: true, ...(given && { default: given.default }) } };
}

/** The memo and this read may both have a read of a variable, and only one of them the other file's code that tests it. */
function distinct(effects: readonly Effect[]): Effect[] {
  const placeOf = (effect: Effect): string =>
    JSON.stringify(effect, (key, value) => (/^default/.test(key) ? undefined : value));
  return groupBy(effects, placeOf).map((same) => same.at(-1) as Effect);
}
