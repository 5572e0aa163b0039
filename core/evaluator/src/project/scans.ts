import crypto from "node:crypto";
import type { Memo, Scan } from "../memo/stored.js";
import type { ReadInput } from "../reading.js";
import { parsePart, textOfPart } from "./parts.js";
import type { Project } from "./project.js";
import { WriteIndex } from "./writes.js";

type Finder<Found> = (text: string, file: string) => Found | undefined;

/** What is known of the files from their text alone. The memo keeps it, so only edited files are looked at again. */
export class Scans {
  readonly layout: string;
  readonly writes: WriteIndex;
  readonly searches: Memo["searches"] = {};

  private readonly scanned = new Map<string, Scan>();
  private readonly previous: Memo | undefined;
  /** Files were added or removed since the memo. */
  private readonly hasMoved: boolean;
  private readonly hashOf: (file: string) => string;
  private edited: readonly string[] | undefined;
  private importers: Map<string, string[]> | undefined;

  constructor(
    private readonly project: Project,
    { files, sources, previous, hashOf }: ReadInput,
  ) {
    this.previous = previous;
    this.layout = digest([...files.all, "", ...sources].join("\n"));
    this.hasMoved = previous?.layout !== this.layout;
    this.hashOf = hashOf ?? ((file) => digest(project.text(file) ?? "\0"));
    this.writes = new WriteIndex(project.sources, (file) => {
      const scan = this.scanOf(file);
      scan.writes ??= project.adapter.scanWrites(project.text(file) ?? "");
      return scan.writes;
    });
  }

  importsOf(file: string): readonly string[] {
    const scan = this.scanOf(file);
    scan.specifiers ??= this.project.adapter.scanImports(this.project.text(file) ?? "", file);
    return scan.specifiers;
  }

  /** The file that each import leads to. Any other target starts with a NUL. */
  targetsOf(file: string): readonly string[] {
    const scan = this.scanOf(file);
    scan.targets ??= this.importsOf(file).map((specifier) => {
      const target = this.project.resolve(specifier, file);
      return "file" in target ? target.file : `\0${Object.keys(target)}`;
    });
    return scan.targets;
  }

  importersOf(file: string): readonly string[] {
    if (!this.importers) {
      this.importers = new Map();
      for (const source of this.project.sources) {
        for (const target of new Set(this.targetsOf(source)))
          (this.importers.get(target) ?? this.importers.set(target, []).get(target))?.push(source);
      }
    }
    return this.importers.get(file) ?? [];
  }

  lengthOf(file: string): number {
    const scan = this.scanOf(file);
    scan.length ??= this.project.text(file)?.length ?? 0;
    return scan.length;
  }

  /** Whether a file may export a name. Each read asks it again of many files. */
  mayName(file: string, name: string): boolean {
    const scan = this.scanOf(file);
    scan.names ??= { present: [], absent: [] };
    const { present, absent } = scan.names;
    if (absent.includes(name)) return false;
    if (!present.includes(name))
      (this.project.mayExport(this.project.module(file), name) ? present : absent).push(name);
    return present.includes(name);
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

  /** What a function of a file's text finds in each source, and in `others`. */
  search<Found>(name: string, find: Finder<Found>, others: readonly string[] = []): Map<string, Found> {
    this.edited ??= this.project.sources.filter((file) => this.isEdited(file));
    const key = others.length > 0 ? `${name} ${digest(others.join())}` : name;
    return this.searchAnew(
      key,
      find,
      [...this.project.sources, ...others],
      [...this.edited, ...others.filter((file) => this.isEdited(file))],
    );
  }

  /** The same in these files alone. They must be the same for as long as no file is added or removed. */
  searchIn<Found>(files: readonly string[], name: string, find: Finder<Found>): Map<string, Found> {
    return this.searchAnew(
      name,
      find,
      files,
      files.filter((file) => this.isEdited(file)),
    );
  }

  /** A file's hash with where its imports lead, or the answer to a question about all files. */
  stateOf(name: string, earlier?: string): string {
    if (!name.startsWith("\0")) {
      const scan = this.scanOf(name);
      scan.state ??= this.project.adapter.isSource(name)
        ? digest([scan.hash, ...this.targetsOf(name)].join())
        : scan.hash;
      return scan.state;
    }
    const named = parsePart(name);
    if (named) return this.stateOfPart(named.file, named.part);
    if (/^\0(field|contents):/.test(name)) return String(this.writes.answer(name));
    // The other questions are about the list of files.
    if (earlier !== undefined && !this.hasMoved) return earlier;
    const [, kind, subject = "", from = ""] = name.split("\0");
    if (kind === "has") return String(this.project.files.has(subject));
    if (kind === "under") return digest(this.project.filesUnder(subject).join());
    return JSON.stringify(this.project.resolve(subject, from));
  }

  all(): Memo["scans"] {
    return Object.fromEntries(this.scanned);
  }

  private stateOfPart(file: string, part: string): string {
    const { project } = this;
    const scan = this.scanOf(file);
    scan.parts ??= {};
    scan.parts[part] ??= digest(
      [textOfPart(project.lower(project.module(file)), part), ...this.targetsOf(file)].join(),
    );
    return scan.parts[part];
  }

  /** `find` is asked only about the edited files, when the memo has its answers for the rest. */
  private searchAnew<Found>(
    key: string,
    find: Finder<Found>,
    all: readonly string[],
    edited: readonly string[],
  ): Map<string, Found> {
    const earlier = this.hasMoved ? undefined : (this.previous?.searches[key] as Record<string, Found> | undefined);
    const asked = new Set(earlier ? edited : all);
    const found = new Map<string, Found>();
    for (const file of [...new Set([...Object.keys(earlier ?? {}), ...asked])].sort()) {
      const result = asked.has(file) ? find(this.project.text(file) ?? "", file) : earlier?.[file];
      if (result !== undefined) found.set(file, result);
    }
    this.searches[key] = Object.fromEntries(found);
    return found;
  }

  private isEdited(file: string): boolean {
    return this.scanOf(file).hash !== this.previous?.scans[file]?.hash;
  }

  private scanOf(file: string): Scan {
    let scan = this.scanned.get(file);
    if (!scan) {
      const [hash, earlier] = [this.hashOf(file), this.previous?.scans[file]];
      scan = earlier?.hash === hash ? earlier : { hash };
      if (this.hasMoved) scan = { ...scan, targets: undefined, state: undefined, parts: undefined };
      this.scanned.set(file, scan);
    }
    return scan;
  }
}

function digest(text: string): string {
  return crypto.hash("sha1", text, "base64");
}
