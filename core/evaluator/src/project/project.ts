import path from "node:path";
import type { LanguageAdapter, Module, ProjectFiles, Resolution, Writes } from "@suss/syntax";
import type { Problem, ReadInput } from "../reading.js";
import type { Mod } from "../values/types.js";
import { lineAt } from "./places.js";
import { WriteIndex } from "./writes.js";

const EMPTY: Module = { text: "", body: [], exports: "all", starImports: [], syntaxErrors: [] };
const NO_WRITES: Writes = { own: [], fields: [], contents: [] };

/** The files being read, each parsed on first use. */
export class Project {
  readonly files: ProjectFiles;
  readonly adapter: LanguageAdapter;
  /** The project's own source, tests aside. */
  readonly sources: readonly string[];
  readonly writes: WriteIndex;
  readonly problems: Problem[] = [];
  private readonly modules = new Map<string, Mod>();
  private readonly texts = new Map<string, string | undefined>();
  private readonly resolutions = new Map<string, Resolution>();
  private readonly specifiers = new Map<string, readonly string[]>();
  private importers: Map<string, string[]> | undefined;

  constructor({ files, adapter, sources }: ReadInput) {
    this.files = files;
    this.adapter = adapter;
    this.sources = sources.filter((file) => adapter.isSource(file) && !adapter.isTest(file));
    this.writes = new WriteIndex(this.sources, (file) => {
      const text = this.text(file);
      return text === undefined ? NO_WRITES : adapter.scanWrites(text);
    });
  }

  text(file: string): string | undefined {
    if (!this.texts.has(file)) this.texts.set(file, this.files.readText(file));
    return this.texts.get(file);
  }

  module(file: string, isFolder = false): Mod {
    let module = this.modules.get(file);
    if (!module) {
      module = {
        kind: "module",
        file,
        isFolder,
        scope: { variables: new Map(), whole: true },
        state: "new",
        made: [],
        constants: [],
      };
      this.modules.set(file, module);
    }
    return module;
  }

  lower(module: Mod): Module {
    if (module.lowered) return module.lowered;
    const { file } = module;
    const text = module.isFolder ? undefined : this.text(file);
    try {
      module.lowered = text === undefined ? EMPTY : this.adapter.lower(file, text);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      module.lowered = EMPTY;
      this.report({ file, message: "It is nested too deeply to read." });
    }
    const [error] = module.lowered.syntaxErrors;
    if (error) this.report({ file, line: lineAt(module, error.offset), message: `Syntax error: ${error.message}` });
    return module.lowered;
  }

  /** False when the text shows that a module cannot have this member, which saves parsing every file of a barrel. */
  mayExport(module: Mod, name: string): boolean {
    const text = module.lowered ? undefined : this.text(module.file);
    return text === undefined || text.includes(name) || /(export|import)\s*\*/.test(text);
  }

  resolve(specifier: string, fromFile: string): Resolution {
    const key = `${specifier}\0${fromFile}`;
    let resolution = this.resolutions.get(key);
    if (!resolution) {
      resolution = this.adapter.resolve(specifier, fromFile);
      this.resolutions.set(key, resolution);
    }
    return resolution;
  }

  importsOf(file: string): readonly string[] {
    let found = this.specifiers.get(file);
    if (!found) {
      found = this.adapter.scanImports(this.text(file) ?? "", file);
      this.specifiers.set(file, found);
    }
    return found;
  }

  /** The sources that import one of these packages or anything below it, or whose text matches. */
  filesUsing(packages: readonly string[] = [], mentions?: RegExp): string[] {
    const isOne = (specifier: string): boolean =>
      packages.some((name) => specifier.startsWith(name) && /^([./]|$)/.test(specifier.slice(name.length)));
    return this.sources.filter((file) => {
      const text = this.text(file) ?? "";
      return mentions?.test(text) || (packages.some((name) => text.includes(name)) && this.importsOf(file).some(isOne));
    });
  }

  /** A file with all that it imports, at any depth. */
  loadedBy(entry: string): { files: string[]; libraries: string[] } {
    const [files, libraries] = [new Set([entry]), new Set<string>()];
    for (const file of files) {
      for (const specifier of this.adapter.isSource(file) ? this.importsOf(file) : []) {
        const target = this.resolve(specifier, file);
        if ("file" in target) files.add(target.file);
        else if (!("folder" in target)) libraries.add("library" in target ? target.library : specifier);
      }
    }
    return { files: [...files].sort(), libraries: [...libraries].sort() };
  }

  importersOf(file: string): readonly string[] {
    if (!this.importers) {
      this.importers = new Map();
      for (const source of this.sources) {
        for (const specifier of this.importsOf(source)) {
          const target = this.resolve(specifier, source);
          if (!("file" in target)) continue;
          const known = this.importers.get(target.file) ?? [];
          if (known.at(-1) !== source) known.push(source);
          this.importers.set(target.file, known);
        }
      }
    }
    return this.importers.get(file) ?? [];
  }

  majorVersion(dependency: string, fromFile: string): number | undefined {
    for (let folder = path.posix.dirname(fromFile); ; folder = path.posix.dirname(folder)) {
      const manifest = path.posix.join(folder, "package.json");
      const text = this.files.has(manifest) ? (this.text(manifest) ?? "") : "";
      const range = [...text.matchAll(/"([^"]+)"\s*:\s*"[^"\d]*(\d+)/g)].find((match) => match[1] === dependency);
      if (range) return Number(range[2]);
      if (folder === "." || folder === "/") return undefined;
    }
  }

  report(problem: Problem): void {
    if (!this.problems.some(({ file, message }) => file === problem.file && message === problem.message))
      this.problems.push(problem);
  }
}
