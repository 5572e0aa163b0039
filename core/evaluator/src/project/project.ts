import type { LanguageAdapter, Module, ProjectFiles, Resolution } from "@suss/syntax";
import type { Problem, ReadInput } from "../reading.js";
import { Scope } from "../values/scope.js";
import type { Mod } from "../values/types.js";
import { Origin } from "./origin.js";
import { Lowered, skeletonOf } from "./parts.js";
import { lineAt } from "./places.js";
import { Scans } from "./scans.js";
import { Versions } from "./versions.js";
import { Words } from "./words.js";

const EMPTY: Module = { text: "", body: [], exports: "all", starImports: [], syntaxErrors: [] };

/** The files being read, each parsed on first use. */
export class Project {
  readonly files: ProjectFiles;
  readonly adapter: LanguageAdapter;
  /** The project's own source, tests aside. */
  readonly sources: readonly string[];
  readonly scans: Scans;
  readonly versions = new Versions();
  readonly compact: NonNullable<ReadInput["compact"]>;

  private readonly modules = new Map<string, Mod>();
  private readonly texts = new Map<string, string | undefined>();
  private readonly resolutions = new Map<string, Map<string, Resolution>>();
  private readonly listings = new Map<string, readonly string[]>();
  private lastAsked = new Words("");

  constructor(
    input: ReadInput,
    private readonly note: Mod["note"],
  ) {
    const { files, adapter, sources, compact } = input;
    this.compact = compact ?? ((structure) => structure);
    this.files = files;
    this.adapter = adapter;
    this.sources = sources.filter((file) => adapter.isSource(file) && !adapter.isTest(file));
    this.scans = new Scans(this, input);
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
        skeleton: file,
        isQuotedWhole: false,
        note: this.note,
        scope: new Scope(undefined, true),
        state: "new",
        wasGivenNames: false,
        topLevel: new Origin(false),
        made: [],
        fieldFunctions: [],
        constants: [],
        lowered: undefined,
        lineStarts: undefined,
        environment: undefined,
        passesAllOn: undefined,
        stars: undefined,
        known: undefined,
      };
      module.topLevel.files.add(file);
      this.modules.set(file, module);
    }
    return module;
  }

  lower(module: Mod): Lowered {
    if (module.lowered) return module.lowered;
    const { file } = module;
    const report = (problem: () => Problem): number => module.topLevel.notes.push(() => ({ problem: problem() }));
    const text = module.isFolder ? undefined : this.text(file);
    let lowered = EMPTY;
    try {
      if (text !== undefined) lowered = this.adapter.lower(file, text);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      report(() => ({ file, message: "It is nested too deeply to read." }));
    }
    module.lowered = new Lowered(module, lowered);
    module.skeleton = skeletonOf(file, module.lowered);
    const [error] = lowered.syntaxErrors;
    if (error) report(() => ({ file, line: lineAt(module, error.offset), message: `Syntax error: ${error.message}` }));
    return module.lowered;
  }

  /** False when the text shows that a module cannot have this member, which saves parsing every file of a barrel. */
  mayExport(module: Mod, name: string): boolean {
    const text = this.text(module.file);
    if (text === undefined) return true;
    module.passesAllOn ??= /(export|import)\s*\*(?!\s*as)|require\(/.test(text);
    if (this.lastAsked.text !== text) this.lastAsked = new Words(text);
    return module.passesAllOn || this.lastAsked.has(name);
  }

  resolve(specifier: string, fromFile: string): Resolution {
    const known = this.resolutions.get(fromFile) ?? new Map<string, Resolution>();
    let resolution = known.get(specifier);
    if (!resolution) {
      resolution = this.adapter.resolve(specifier, fromFile);
      this.resolutions.set(fromFile, known.set(specifier, resolution));
    }
    return resolution;
  }

  /** A file with all that it imports, at any depth. */
  loadedBy(entry: string): { files: string[]; libraries: string[] } {
    const [files, libraries] = [new Set([entry]), new Set<string>()];
    for (const file of files) {
      for (const specifier of this.adapter.isSource(file) ? this.scans.importsOf(file) : []) {
        const target = this.resolve(specifier, file);
        if ("file" in target) files.add(target.file);
        else if (!("folder" in target)) libraries.add("library" in target ? target.library : specifier);
      }
    }
    return { files: [...files].sort(), libraries: [...libraries].sort() };
  }

  loaded(file: string): Mod | undefined {
    return this.modules.get(file);
  }

  /** `prefix` is empty or ends in a slash. */
  filesUnder(prefix: string): readonly string[] {
    const parent = prefix.slice(0, prefix.lastIndexOf("/", prefix.length - 2) + 1);
    const among = (): readonly string[] => (parent === prefix ? this.files.all : this.filesUnder(parent));
    const files = this.listings.get(prefix) ?? among().filter((file) => file.startsWith(prefix));
    this.listings.set(prefix, files);
    return files;
  }
}
