import crypto from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Writes } from "@suss/syntax";
import type { Memo, Scan } from "../memo/stored.js";
import { once } from "../once.js";
import type { ReadInput } from "../reading.js";
import { parsePart, textOfPart } from "./parts.js";
import type { Project } from "./project.js";
import { WriteIndex } from "./writes.js";

type Finder<Found> = (text: string, file: string) => Found | undefined;

const WRITES = /^\0(field|contents):/;

/** With more, it is quicker to work out each state than to ask whether it is about one of them. */
const FEW_EDITS = 20;

/** What was worked out from the imports of all files, by the scans of the read that did so. */
const derived = new WeakMap<Memo["scans"], Map<string, unknown>>();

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
  /** The files of the memo that have another text now. Absent when files have moved. */
  private readonly rewritten: readonly string[] | undefined;
  private edited: readonly string[] | undefined;

  constructor(
    private readonly project: Project,
    { files, sources, previous, hashOf }: ReadInput,
  ) {
    this.previous = previous;
    this.layout = digest([...files.all, "", ...sources].join("\n"));
    this.hasMoved = previous?.layout !== this.layout;
    this.hashOf = hashOf ?? ((file) => digest(project.text(file) ?? "\0"));
    this.writes = new WriteIndex(project.sources, (file) => this.writesOf(file));
    this.rewritten = this.hasMoved
      ? undefined
      : Object.keys(previous?.scans ?? {}).filter((file) => this.isEdited(file));
  }

  /** A function of where the imports of all files lead, and of the files outside the sources. Most edits leave it alone. */
  ofImports<Result>(name: string, compute: () => Result): Result {
    const known = this.fromImports();
    if (!known.has(name)) known.set(name, compute());
    return known.get(name) as Result;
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
    return this.ofImports("importers", this.listImporters).get(file) ?? [];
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
    if (earlier !== undefined && this.isAsBefore(name)) return earlier;
    if (!name.startsWith("\0")) {
      const scan = this.scanOf(name);
      scan.state ??= this.project.adapter.isSource(name)
        ? digest([scan.hash, ...this.targetsOf(name)].join())
        : scan.hash;
      return scan.state;
    }
    const named = parsePart(name);
    if (named) return this.stateOfPart(named.file, named.part);
    if (WRITES.test(name)) return String(this.writes.answer(name));
    // The other questions are about the list of files.
    if (earlier !== undefined && !this.hasMoved) return earlier;
    const [, kind, subject = "", from = ""] = name.split("\0");
    if (kind === "has") return String(this.project.files.has(subject));
    if (kind === "under") return digest(this.project.filesUnder(subject).join());
    return JSON.stringify(this.project.resolve(subject, from));
  }

  all(): Memo["scans"] {
    const all = Object.fromEntries(this.scanned);
    derived.set(all, this.fromImports());
    return all;
  }

  private readonly fromImports = once((): Map<string, unknown> => {
    const { previous, project } = this;
    const importsAlike = (file: string): boolean =>
      project.sources.includes(file) && isDeepStrictEqual(this.targetsOf(file), previous?.scans[file]?.targets);
    return (previous && this.rewritten?.every(importsAlike) && derived.get(previous.scans)) || new Map();
  });

  private readonly listImporters = (): Map<string, string[]> => {
    const importers = new Map<string, string[]>();
    for (const source of this.project.sources) {
      for (const target of new Set(this.targetsOf(source)))
        (importers.get(target) ?? importers.set(target, []).get(target))?.push(source);
    }
    return importers;
  };

  /** A state that is about one file ends in its path. */
  private isAsBefore(name: string): boolean {
    const { rewritten } = this;
    if (!rewritten || rewritten.length > FEW_EDITS) return false;
    return WRITES.test(name) ? this.writesAlike() : !rewritten.some((file) => name.endsWith(file));
  }

  private readonly writesAlike = once((): boolean =>
    (this.rewritten ?? []).every((file) => isDeepStrictEqual(this.writesOf(file), this.previous?.scans[file]?.writes)),
  );

  private writesOf(file: string): Writes {
    const scan = this.scanOf(file);
    scan.writes ??= this.project.adapter.scanWrites(this.project.text(file) ?? "");
    return scan.writes;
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
      if (this.hasMoved)
        scan = { hash, length: scan.length, names: scan.names, specifiers: scan.specifiers, writes: scan.writes };
      this.scanned.set(file, scan);
    }
    return scan;
  }
}

function digest(text: string): string {
  return crypto.hash("sha1", text, "base64");
}
