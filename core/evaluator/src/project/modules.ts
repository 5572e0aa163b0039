// The modules that a project's config names: folders with a public face.
import type { ExportedFunction, RawCodeStructure } from "@suss/extractor";
import { atSetUp, moduleFrame } from "../interpret/modules.js";
import { Context } from "../library/context.js";
import type { ProjectModule } from "../reading.js";
import type { Run } from "../run.js";
import { exportedFunctions, functionsIn, isPublic } from "../units/exports.js";
import { innermost } from "../units/functions.js";
import type { Mod, Val } from "../values/types.js";

/** Registers a `library` unit for each public export of each module. */
export function registerModules(run: Run, modules: readonly ProjectModule[]): void {
  const context = new Context(run, { name: "module", language: run.project.adapter.language, rows: [] });
  for (const { name, root, publicFiles } of modules) {
    const isOwn = (file = ""): boolean => isBelow(root, file) || publicFiles.includes(file);
    for (const face of publicFiles.map((file) => run.project.module(file))) {
      const found = run.inFrame(moduleFrame(run, face), () => atSetUp(run, () => offeredBy(run, face))) ?? [];
      for (const { path, fn, isInstanceMethod } of found) {
        if (path.length === 0 || !isOwn(innermost(fn as Val)?.frame.module.file)) continue;
        const separator = (isInstanceMethod && run.semantics.instanceSeparator) || ".";
        const exportName = [path.slice(0, -1).join("."), path.at(-1)].filter(Boolean).join(separator);
        const semantics = { name: "function-call", module: name, exportName } as const;
        context.unit({ kind: "library", fn, exportPath: path, binding: { transport: "in-process", semantics } });
      }
    }
  }
}

/** Says which module a unit is in. Of nested modules it is the innermost. */
export function withModule(structure: RawCodeStructure, modules: readonly ProjectModule[]): RawCodeStructure {
  if (modules.length === 0) return structure;
  const { location } = structure;
  const [owner] = modules
    .filter(({ root, publicFiles }) => isBelow(root, location.file) || publicFiles.includes(location.file))
    .sort((a, b) => b.root.length - a.root.length);
  return owner ? { ...structure, location: { ...location, module: owner.name } } : structure;
}

/** Where a file exports nothing because its classes are global, it offers the methods that it defines. */
function offeredBy(run: Run, face: Mod): ExportedFunction[] {
  const exported = exportedFunctions(run, face);
  if (exported.length > 0) return exported;
  return functionsIn(run, face).flatMap((fn) => {
    const { owner, member } = fn;
    if (!owner || !member || !isPublic(run, member)) return [];
    return [{ path: [owner.name, member], fn, isInstanceMethod: owner.members.get(member)?.value === fn }];
  });
}

function isBelow(root: string, file: string): boolean {
  return root === "." || file.startsWith(`${root}/`);
}
