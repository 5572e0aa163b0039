import { createHash } from "node:crypto";
import path from "node:path";
import type { LanguageAdapter, Module, ProjectFiles, Resolution } from "@suss/syntax";
import type { Memo, Scan } from "../memo/stored.js";
import type { Problem, ReadInput } from "../reading.js";
import { Scope } from "../values/scope.js";
import type { Mod } from "../values/types.js";
import { Origin } from "./origin.js";
import { lineAt } from "./places.js";
import { WriteIndex } from "./writes.js";

const EMPTY: Module = { text: "", body: [], exports: "all", starImports: [], syntaxErrors: [] };

/** The files being read, each parsed on first use. */
export class Project {
  readonly files: ProjectFiles;
  readonly adapter: LanguageAdapter;
  /** The project's own source, tests aside. */
  readonly sources: readonly string[];
  readonly writes: WriteIndex;
  readonly layout: string;
  readonly searches: Memo["searches"] = {};
  readonly compact: NonNullable<ReadInput["compact"]>;

  private readonly modules = new Map<string, Mod>();
  private readonly texts = new Map<string, string | undefined>();
  private readonly resolutions = new Map<string, Resolution>();
  private readonly scanned = new Map<string, Scan>();
  private readonly previous: Memo | undefined;
  private edited: ReadonlySet<string> | undefined;
  /** Files were added or removed since those scans. */
  private readonly hasMoved: boolean;
  private readonly listings = new Map<string, readonly string[]>();
  private readonly hashOf: (file: string) => string;
  private importers: Map<string, string[]> | undefined;

  constructor({ files, adapter, sources, previous, hashOf, compact }: ReadInput) {
    this.compact = compact ?? ((structure) => structure);
    this.previous = previous;
    this.layout = digest([...files.all, "", ...sources].join("\n"));
    this.hasMoved = previous?.layout !== this.layout;
    this.hashOf = hashOf ?? ((file) => digest(this.text(file) ?? "\0"));
    this.files = files;
    this.adapter = adapter;
    this.sources = sources.filter((file) => adapter.isSource(file) && !adapter.isTest(file));
    this.writes = new WriteIndex(this.sources, (file) => {
      const scan = this.scanOf(file);
      scan.writes ??= adapter.scanWrites(this.text(file) ?? "");
      return scan.writes;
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
        scope: new Scope(undefined, true),
        state: "new",
        topLevel: new Origin(false),
        made: [],
        fieldFunctions: [],
        constants: [],
      };
      module.topLevel.files.add(file);
      this.modules.set(file, module);
    }
    return module;
  }

  lower(module: Mod): Module {
    if (module.lowered) return module.lowered;
    const { file } = module;
    const report = (problem: Problem): number => module.topLevel.notes.push(() => ({ problem }));
    const text = module.isFolder ? undefined : this.text(file);
    try {
      module.lowered = text === undefined ? EMPTY : this.adapter.lower(file, text);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      module.lowered = EMPTY;
      report({ file, message: "It is nested too deeply to read." });
    }
    const [error] = module.lowered.syntaxErrors;
    if (error) report({ file, line: lineAt(module, error.offset), message: `Syntax error: ${error.message}` });
    return module.lowered;
  }

  /** False when the text shows that a module cannot have this member, which saves parsing every file of a barrel. */
  mayExport(module: Mod, name: string): boolean {
    const text = this.text(module.file);
    if (text === undefined) return true;
    module.passesAllOn ??= /(export|import)\s*\*(?!\s*as)|require\(/.test(text);
    return module.passesAllOn || text.includes(name);
  }

  /** The same, for a question that each read asks again of many files. The memo keeps the answer. */
  mayName(file: string, name: string): boolean {
    const scan = this.scanOf(file);
    scan.names ??= { present: [], absent: [] };
    const { present, absent } = scan.names;
    if (absent.includes(name)) return false;
    if (!present.includes(name)) (this.mayExport(this.module(file), name) ? present : absent).push(name);
    return present.includes(name);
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
    const scan = this.scanOf(file);
    scan.specifiers ??= this.adapter.scanImports(this.text(file) ?? "", file);
    return scan.specifiers;
  }

  /** The sources that import one of these packages or anything below it, or whose text matches. */
  filesUsing(packages: readonly string[] = [], mentions?: RegExp, others: readonly string[] = []): string[] {
    const isOne = (specifier: string): boolean =>
      packages.some((name) => specifier.startsWith(name) && /^([./]|$)/.test(specifier.slice(name.length)));
    const uses = (text: string, file: string): boolean =>
      mentions?.test(text) || (packages.some((name) => text.includes(name)) && this.importsOf(file).some(isOne));
    return [
      ...this.search(`using ${packages} ${mentions}`, (text, file) => uses(text, file) || undefined, others).keys(),
    ];
  }

  /** What a function of a file's text finds in each source, and in `others`. It is asked only about edited files. */
  search<Found>(
    name: string,
    find: (text: string, file: string) => Found | undefined,
    others: readonly string[] = [],
  ): Map<string, Found> {
    const key = others.length > 0 ? `${name} ${digest(others.join())}` : name;
    const earlier = this.hasMoved ? undefined : (this.previous?.searches[key] as Record<string, Found> | undefined);
    const isEdited = (file: string): boolean => this.scanOf(file).hash !== this.previous?.scans[file]?.hash;
    this.edited ??= new Set(this.sources.filter(isEdited));
    const edited = new Set([...this.edited, ...others.filter(isEdited)]);
    const found = new Map<string, Found>();
    const files = earlier ? [...new Set([...Object.keys(earlier), ...edited])] : [...this.sources, ...others];
    for (const file of files.sort()) {
      const result = earlier && !edited.has(file) ? earlier[file] : find(this.text(file) ?? "", file);
      if (result !== undefined) found.set(file, result);
    }
    this.searches[key] = Object.fromEntries(found);
    return found;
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
        for (const target of new Set(this.targetsOf(source)))
          (this.importers.get(target) ?? this.importers.set(target, []).get(target))?.push(source);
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

  loaded(file: string): Mod | undefined {
    return this.modules.get(file);
  }

  /** A file's hash with where its imports lead, or the answer to a question about all files. */
  stateOf(name: string): string {
    if (!name.startsWith("\0")) {
      const scan = this.scanOf(name);
      scan.state ??= this.adapter.isSource(name) ? digest([scan.hash, ...this.targetsOf(name)].join()) : scan.hash;
      return scan.state;
    }
    if (/^\0(field|contents):/.test(name)) return String(this.writes.answer(name));
    const [, kind, subject = "", from = ""] = name.split("\0");
    if (kind === "has") return String(this.files.has(subject));
    if (kind === "under") return digest(this.filesUnder(subject).join());
    return JSON.stringify(this.resolve(subject, from));
  }

  /** `prefix` is empty or ends in a slash. */
  filesUnder(prefix: string): readonly string[] {
    const parent = prefix.slice(0, prefix.lastIndexOf("/", prefix.length - 2) + 1);
    const among = (): readonly string[] => (parent === prefix ? this.files.all : this.filesUnder(parent));
    const files = this.listings.get(prefix) ?? among().filter((file) => file.startsWith(prefix));
    this.listings.set(prefix, files);
    return files;
  }

  scans(): Memo["scans"] {
    return Object.fromEntries(this.scanned);
  }

  lengthOf(file: string): number {
    const scan = this.scanOf(file);
    scan.length ??= this.text(file)?.length ?? 0;
    return scan.length;
  }

  /** The file that each import leads to. Any other target starts with a NUL. */
  targetsOf(file: string): readonly string[] {
    const scan = this.scanOf(file);
    scan.targets ??= this.importsOf(file).map((specifier) => {
      const target = this.resolve(specifier, file);
      return "file" in target ? target.file : `\0${Object.keys(target)}`;
    });
    return scan.targets;
  }

  private scanOf(file: string): Scan {
    let scan = this.scanned.get(file);
    if (!scan) {
      const [hash, earlier] = [this.hashOf(file), this.previous?.scans[file]];
      scan = earlier?.hash === hash ? earlier : { hash };
      if (this.hasMoved) scan = { ...scan, targets: undefined, state: undefined };
      this.scanned.set(file, scan);
    }
    return scan;
  }
}

function digest(text: string): string {
  return createHash("sha1").update(text).digest("base64");
}
