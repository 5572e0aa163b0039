// Where a name may come from, when a module imports all that another has.
import { libraryRoot } from "../library/calls.js";
import { Origin } from "../project/origin.js";
import type { Project } from "../project/project.js";
import type { Run } from "../run.js";
import type { Mod, Val } from "../values/types.js";
import { getMember } from "./members.js";

type Stars = NonNullable<Mod["stars"]>;

/** The project's modules that may have the name. A barrel may have hundreds. */
export function starSources(run: Run, module: Mod, name: string): readonly Mod[] {
  const { all, byName } = starsOf(run, module);
  const sources = byName.get(name) ?? all.filter((source) => run.project.mayExport(source, name));
  byName.set(name, sources);
  return sources;
}

/** What a library exports is not known, so a name goes to one whose rows spell it, or else to the last that has rows. */
export function libraryStarMember(run: Run, module: Mod, name: string): Val | undefined {
  if (module.lowered?.starImports.length === 0) return undefined;
  const { library, semantics } = run;
  const imported = starLibraries(run, module, name, new Set()).reverse();
  const candidates = semantics.starCandidates?.(name, imported) ?? imported;
  const spelling = candidates.filter((each) => library.spells(each, name));
  const isDescribed = (each: string): boolean => library.describes(library.path(`${each}.${name}`));
  const isOutermost = (each: string): boolean => !candidates.some((other) => each.startsWith(`${other}.`));
  const source =
    spelling.find(isDescribed) ??
    spelling.toSorted((a, b) => a.length - b.length)[0] ??
    candidates.find(isDescribed) ??
    candidates.filter(isOutermost).find((each) => candidates.length === 1 || library.mayDescribe(library.path(each)));
  return source === undefined ? undefined : getMember(run, libraryRoot(run, source), name);
}

function starLibraries(run: Run, module: Mod, name: string, seen: Set<Mod>): string[] {
  if (seen.has(module)) return [];
  seen.add(module);
  const inner = starSources(run, module, name).flatMap((source) => starLibraries(run, source, name, seen));
  return [...inner, ...starsOf(run, module).libraries];
}

function starsOf({ project, origin }: Run, module: Mod): Stars {
  module.stars ??= listStars(project, module);
  origin.use(module.stars.origin);
  return module.stars;
}

function listStars(project: Project, module: Mod): Stars {
  const targets = project.lower(module).starImports.map((specifier) => project.resolve(specifier, module.file));
  const all = targets.flatMap((target) => ("file" in target ? project.module(target.file) : []));
  const libraries = targets.flatMap((target) => ("library" in target ? target.library : []));
  const origin = new Origin(false);
  for (const { file } of [module, ...all]) origin.files.add(file);
  return { all, libraries, origin, byName: new Map() };
}
