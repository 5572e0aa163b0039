import type { Module, Node } from "@suss/syntax";
import { Frame } from "../frame.js";
import { libraryRoot } from "../library/calls.js";
import { causeOf, LIMITS } from "../limits.js";
import { resetWork, suspendWork } from "../logic/bdd.js";
import { ROOT } from "../logic/path.js";
import { Origin } from "../project/origin.js";
import { parsePart } from "../project/parts.js";
import { lineAt } from "../project/places.js";
import type { Run } from "../run.js";
import { read } from "../values/cells.js";
import { readNamed } from "../values/later-writes.js";
import { cell, named, unknown } from "../values/make.js";
import { Scope } from "../values/scope.js";
import type { Cell, Mod, Val } from "../values/types.js";
import { onlyDeclares } from "./assign.js";
import { evaluate } from "./evaluate.js";
import { libraryStarMember, starSources } from "./star-imports.js";

export function importModule(run: Run, specifier: string, fromFile: string): Val {
  // Where a file's written imports lead is part of its state. A computed one is a question of its own.
  const isWritten = run.project.scans.importsOf(fromFile).includes(specifier);
  run.origin.files.add(isWritten ? run.project.module(fromFile).skeleton : `\0import\0${specifier}\0${fromFile}`);
  const target = run.project.resolve(specifier, fromFile);
  if ("library" in target) return libraryRoot(run, target.library);
  const generated = run.library.generatedAt(
    "missing" in target ? target.missing : "file" in target ? target.file : target.folder,
  );
  if (generated) return libraryRoot(run, generated);
  if ("missing" in target) return Object.assign(named(run, specifier), { missing: true });
  const module = "file" in target ? run.project.module(target.file) : run.project.module(target.folder, true);
  // An import may be there for the routes that the file registers, at this point in the order.
  if (!run.unit && run.setUp.isEager(module) && run.setUp.isEager(run.frame.module)) runModule(run, module);
  return module;
}

/**
 * Runs code as set-up does: on no path, with a budget of its own, and for good. Undefined when it runs out of steps.
 * `made` collects the functions and instances that it makes.
 */
export function atSetUp<Result>(run: Run, body: () => Result, made?: Mod["made"]): Result | undefined {
  const { frame } = run;
  const resume = run.suspend();
  const { root, made: outerMade } = run.setUp;
  const own = new Origin(false);
  own.files.add(frame.module.skeleton);
  run.setUp.origins.push(own);
  run.startAfresh(own, undefined, LIMITS.setUpSteps);
  run.setUp.root = undefined;
  run.setUp.made = made;
  const restoreWork = suspendWork(run.setUp.eager.has(frame.module.file) ? LIMITS.setUpNodes : LIMITS.logicNodes);
  resetWork();
  try {
    return body();
  } catch (error) {
    run.origin = own;
    noteUnfinished(run, frame, causeOf(error));
    return undefined;
  } finally {
    restoreWork();
    resume();
    run.setUp.root = root;
    run.setUp.made = outerMade;
  }
}

export function noteUnfinished({ origin }: Run, { module, at }: Frame, cause: string): void {
  const line = at && lineAt(module, at.start);
  // What a pack starts has no place of its own, and is named after the first file that it ran.
  const file = module.file || ([...origin.files].map((name) => parsePart(name)?.file ?? name).find(Boolean) ?? "");
  const problem = { file, line, message: `Set-up code was not read to its end, because ${cause}.` };
  origin.notes.push(() => ({ problem }));
}

export function moduleFrame(run: Run, module: Mod): Frame {
  return new Frame(module, module.scope, run.nothing, []);
}

export function runModule(run: Run, module: Mod): void {
  const { body: statements } = run.project.lower(module);
  run.origin.files.add(module.skeleton);
  if (module.state !== "new") return;
  module.state = "running";
  const frame = moduleFrame(run, module);
  const step = (body: () => unknown): void => {
    const noted = (): unknown => module.topLevel.uses.add(run.origin) && body();
    run.inFrame(frame, () => atSetUp(run, noted, module.made));
  };
  step(() => {
    for (const [name, value] of run.semantics.moduleVariables?.(module.file) ?? []) {
      module.scope.set(name, { value, path: ROOT, origin: run.origin });
    }
  });
  // Each statement starts afresh, so that one that may stop the process does not hide the rest. Most only declare, and
  // a row of those is one step.
  for (let next = 0; next < statements.length; ) {
    const declares = (at: number): boolean =>
      at < statements.length && onlyDeclares(run, statements[at] as Node, frame);
    const first = next++;
    if (declares(first)) while (declares(next)) next++;
    const row = statements.slice(first, next);
    frame.scope = module.scope;
    frame.at = row[0];
    step(() => {
      for (const statement of row) {
        frame.at = statement;
        evaluate(run, statement);
      }
    });
  }
  module.state = "done";
}

/** Runs a module and computes all its constants. */
export function runWhole(run: Run, module: Mod): void {
  runModule(run, module);
  for (const constant of module.constants) read(run, constant);
}

/** Runs a file's top level again, in a scope of its own. Its own module as `self` keeps the module's variables. */
export function runFile(run: Run, module: Mod, self: Val): void {
  if (self === module) {
    // Set-up may have run it before its loader gave it the names that it uses.
    if (module.wasGivenNames && module.state === "done") module.state = "new";
    module.wasGivenNames = false;
    runModule(run, module);
    return;
  }
  run.origin.files.add(module.file);
  const { depth, sideDepth } = run.frame;
  const scope = new Scope(undefined, true);
  run.inFrame(moduleFrame(run, module).with({ scope, self, caller: run.frame, depth: depth + 1, sideDepth }), () => {
    if (depth < LIMITS.callDepth) for (const statement of run.project.lower(module).body) evaluate(run, statement);
  });
}

export function lazyCell(run: Run, name: string, compute: () => Val): Cell {
  const frame = run.frame.with();
  const made = cell(run, named(run, name), frame.module);
  const lazy = (): Val => {
    const inSetUp = (): Val => {
      made.origin = run.origin;
      return compute();
    };
    const value =
      frame.fn && run.unit
        ? run.inFrame(frame, compute)
        : run.inFrame(frame, () => atSetUp(run, inSetUp, frame.module.made));
    return value ?? unknown(run);
  };
  made.path = ROOT;
  made.lazy = lazy;
  return made;
}

export function variableOf(run: Run, module: Mod, name: string): Val | undefined {
  runModule(run, module);
  const variable = module.scope.get(name);
  return variable && readNamed(run, variable, name);
}

export function moduleMember(run: Run, module: Mod, name: string): Val | undefined {
  // A file may ask for a submodule of the package that takes all its names, and that import is then one of them.
  const own = exported(run, module, name, new Set([run.frame.module])) ?? run.semantics.member(module, name);
  if (own || name === "default") return own;
  return starMember(run, module, name) ?? libraryStarMember(run, module, name);
}

export function starMember(run: Run, module: Mod, name: string, seen = new Set<Mod>([module])): Val | undefined {
  for (const source of starSources(run, module, name)) {
    if (seen.has(source)) continue;
    const value =
      exported(run, source, name, seen) ?? (name === "default" ? undefined : memberBesideExports(run, source, name));
    if (value) return value;
  }
  return undefined;
}

export function exportsOf(run: Run, module: Mod, seen = new Set<Mod>()): [string, Val][] {
  seen.add(module);
  runModule(run, module);
  const { exports, starImports } = run.project.lower(module);
  const names = exports === "all" ? [...module.scope.all().keys()] : [...exports.keys()];
  const entries = new Map<string, Val>();
  for (const specifier of starImports) {
    const source = importModule(run, specifier, module.file);
    if (source.kind !== "module" || seen.has(source)) continue;
    for (const [name, value] of exportsOf(run, source, seen)) if (name !== "default") entries.set(name, value);
  }
  for (const name of names) {
    const value = name.startsWith("%") ? undefined : variableOf(run, module, variableName(exports, name) ?? name);
    if (value) entries.set(name, value);
  }
  return [...entries];
}

function exported(run: Run, module: Mod, name: string, seen: Set<Mod>): Val | undefined {
  seen.add(module);
  const variable = variableName(run.project.lower(module).exports, name);
  run.origin.files.add(module.skeleton);
  const own = variable === undefined ? undefined : variableOf(run, module, variable);
  return own ?? (name === "default" ? undefined : starMember(run, module, name, seen));
}

function memberBesideExports(run: Run, module: Mod, name: string): Val | undefined {
  const { exports } = run.project.lower(module);
  const value = exports !== "all" && exports.size === 0 ? run.semantics.member(module, name) : undefined;
  return value?.kind === "unknown" || value?.kind === "literal" ? undefined : value;
}

function variableName(exports: Module["exports"], name: string): string | undefined {
  return exports === "all" ? name : exports.get(name);
}
