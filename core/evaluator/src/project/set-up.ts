// Finds the routes: runs the files that use a framework and the files that import those, then the functions in them
// that nothing called but that look as if they build an application.

import type { PatternPack } from "@suss/extractor";
import { ancestorsOf, findMember } from "../interpret/ancestry.js";
import { callFunction } from "../interpret/calls.js";
import { construct } from "../interpret/classes.js";
import { atSetUp, moduleFrame, runWhole, variableOf } from "../interpret/modules.js";
import type { Memory } from "../memo/memo.js";
import type { Run } from "../run.js";
import { rootArguments } from "../units/inputs.js";
import { named } from "../values/make.js";
import type { Class, Fn, Mod, Val } from "../values/types.js";
import { runEntries } from "./entries.js";
import { sourceOf } from "./places.js";
import { registrationTest } from "./registration-signs.js";

/** How many imports away from a file that uses a router the application may be put together. */
const IMPORT_DISTANCE = 2;

export function setUp(run: Run, memory: Memory, allFiles: readonly string[]): void {
  const { project, library } = run;
  const packs = library.contexts.map(({ pack }) => pack).filter(({ client }) => !client);
  const seedsOf = (wanted: readonly PatternPack[]): string[] =>
    wanted.flatMap(({ modules, mentions }) => (modules || mentions ? project.scans.filesUsing(modules, mentions) : []));
  const serving = new Set(seedsOf(packs.filter(({ provider }) => provider)));
  const seeds = new Set([...serving, ...seedsOf(packs.filter(({ provider }) => !provider))]);
  for (const file of serving) for (const importer of project.scans.importersOf(file)) serving.add(importer);
  for (const file of [...serving, ...seeds]) run.setUp.eager.add(file);

  run.setUp.seemsToRegister = registrationTest(packs, (modules) => project.scans.filesUsing(modules));
  const frameworks = packs.flatMap(({ provider, modules }) => (provider && modules) || []);
  const speculator = new Speculator(run);
  const done = new Set<string>();
  for (let wave = [...seeds]; wave.length > 0; ) {
    for (const file of wave) done.add(file);
    const modules = wave.map((file) => project.module(file));
    for (const module of modules) runWhole(run, module);
    speculator.add(modules);
    let near = [...run.setUp.routerFiles];
    // A router may come from another package, whose files are no seeds.
    const next = new Set(near.filter((file) => !done.has(file) && project.module(file).constants.length > 0));
    for (const { file } of modules.filter((module) => handsOnLibrary(run, module, frameworks)))
      for (const importer of project.scans.importersOf(file)) if (!done.has(importer)) next.add(importer);
    for (let distance = 0; distance < IMPORT_DISTANCE; distance++) {
      near = [...new Set(near.flatMap((file) => project.scans.importersOf(file)))];
      for (const file of near) if (!done.has(file)) next.add(file);
    }
    wave = [...next].sort();
  }
  runEntries(run, memory, allFiles);
}

/** Whether a file exports one of these libraries' own names, so that its importers need not import the library. */
function handsOnLibrary(run: Run, module: Mod, libraries: readonly string[]): boolean {
  if (run.setUp.routerFiles.has(module.file)) return false;
  const { starImports, exports, text } = run.project.lower(module);
  const isOfLibrary = (variable: string): boolean => {
    const value = variableOf(run, module, variable);
    return value?.kind === "unknown" && !value.madeBy && libraries.includes(value.access?.root ?? "");
  };
  // Where every import is exported, only one that makes a router and is not called here is there to be handed on.
  const isSpare = (name: string): boolean =>
    run.setUp.seemsToRegister(`${name}(`, module.file) && !text.includes(`${name}(`);
  const offered = exports === "all" ? [...module.scope.all().keys()].filter(isSpare) : [...exports.values()];
  return starImports.some((specifier) => libraries.includes(specifier)) || offered.some(isOfLibrary);
}

/** A class that is seen to register routes may offer a method for each verb. One that nothing calls has no route to tell of. */
function isSpareVerb({ setUp }: Run, { owner, node }: Fn): boolean {
  const [first, ...others] = node.parameters.map(({ target }) => (target.type === "name" ? target.name : ""));
  if (!owner || !/^(path|url|route)$/.test(first ?? "") || !others.some((name) => /handler/i.test(name))) return false;
  return [...owner.members.values()].some(
    ({ value }) =>
      value.kind === "function" &&
      setUp.called.has(value.node) &&
      !setUp.speculations.has(value.node) &&
      setUp.mayRegister(value),
  );
}

class Speculator {
  private pending: Fn[] = [];
  private readonly instances = new Map<Class, Val | undefined>();

  constructor(private readonly run: Run) {}

  add(modules: readonly Mod[]): void {
    for (const module of modules) this.pending.push(...module.made.filter((each) => each.kind === "function"));
    for (let ranAny = true; ranAny; ) {
      ranAny = false;
      for (const fn of this.pending.splice(0)) {
        const { called, registered } = this.run.setUp;
        if (called.has(fn.node) || registered.has(fn.node)) continue;
        if (this.looksLikeSetUp(fn)) {
          this.runFunction(fn);
          ranAny = true;
        } else this.pending.push(fn);
      }
    }
  }

  private looksLikeSetUp(fn: Fn): boolean {
    if (this.run.setUp.mayRegister(fn)) return true;
    const { node } = fn;
    const text = sourceOf(fn);
    const { routerFunctions } = this.run.setUp;
    // After a dot, its own name is another module's function.
    const isOther = (name: string): boolean =>
      (name !== node.name || text.includes(`.${name}(`)) && name !== this.run.semantics.constructorName;
    if (![...routerFunctions].some((name) => isOther(name) && text.includes(name))) return false;
    return Array.from(text.matchAll(/(?<![\w$])([\w$]+)\s*\(/g)).some(
      ([, name = ""]) => isOther(name) && routerFunctions.has(name),
    );
  }

  private runFunction(fn: Fn): void {
    const { run } = this;
    const { owner } = fn;
    if (isSpareVerb(run, fn)) return;
    const isStatic = owner !== undefined && owner.members.get(fn.member ?? "") === undefined;
    const receiver = owner && (isStatic || fn.receives === "class" ? owner : this.instanceOf(owner, fn));
    if (run.setUp.called.has(fn.node)) return;
    this.speculate(fn.node, fn, () => callFunction(run, fn, { name: "", receiver, ...rootArguments(run, fn) }));
  }

  private instanceOf(cls: Class, method: Fn): Val | undefined {
    const { run } = this;
    if (!this.instances.has(cls)) {
      const initialiser = findMember(run, ancestorsOf(cls), run.semantics.constructorName)?.value;
      const build = (): Val =>
        construct(run, cls, {
          name: cls.name,
          ...(initialiser?.kind === "function" ? rootArguments(run, initialiser) : { args: [] }),
        });
      const wasBuilt = run.setUp.called.has(cls);
      this.instances.set(cls, this.speculate(cls, method, build) ?? named(run, cls.name));
      if (wasBuilt) Object.assign(run.setUp.speculations.get(cls) ?? {}, { superseded: true });
    }
    return this.instances.get(cls);
  }

  private speculate(of: Fn["node"] | Class, near: Fn, body: () => Val): Val | undefined {
    const { run } = this;
    const root = { of, superseded: false };
    run.setUp.speculations.set(of, root);
    const made: Mod["made"] = [];
    const frame = moduleFrame(run, near.frame.module).with({ at: near.node });
    const inRoot = (): Val => {
      run.setUp.root = root;
      return body();
    };
    const value = run.inFrame(frame, () => atSetUp(run, inRoot, made));
    this.pending.push(
      ...made.filter((each): each is Fn => each.kind === "function" && run.setUp.isEager(each.frame.module)),
    );
    return value;
  }
}
