// In a monorepo, the client that an application sends through often lives in another package, which another read owns.
import type { Project } from "../project/project.js";
import type { ExploredFile, Lead } from "./explore.js";

/** A package's entry, a barrel below it, the wrapper, and the function that sends. */
const DEPTH = 4;
/** Characters of a file that is too long to be a general wrapper. */
const LONGEST = 12_000;

/** The files of other packages that the sources import. Their own requests are left to their own read. */
export class Borrowed {
  readonly files = new Set<string>();
  private readonly importers = new Map<string, string[]>();
  private readonly clients = new Map<string, readonly string[]>();

  constructor(private readonly project: Project) {
    const own = new Set(project.sources);
    const { adapter } = project;
    let level = project.sources;
    for (let depth = 0; depth < DEPTH; depth++) {
      const before = this.files.size;
      for (const file of level) {
        for (const target of project.targetsOf(file)) {
          if (own.has(target) || target.startsWith("\0") || !adapter.isSource(target) || adapter.isTest(target))
            continue;
          if ((project.text(target) ?? "").length > LONGEST) continue;
          this.files.add(target);
          (this.importers.get(target) ?? this.importers.set(target, []).get(target))?.push(file);
        }
      }
      level = [...this.files].slice(before);
    }
  }

  /** A package has many importers. Only those that name a client or a wrapper of it are worth reading. */
  usersOf(file: string, { wrappers, clients }: ExploredFile, lead: Lead): string[] {
    const handedOn = this.project.targetsOf(file).flatMap((each) => this.clients.get(each) ?? []);
    this.clients.set(file, [...new Set([...clients, ...handedOn])]);
    const names = [...wrappers, ...lead.wrappers, ...clients, ...handedOn].map((name) => name.replace(/\..*/, ""));
    const isNamed = new RegExp(`\\b(${[...new Set(names)].map((name) => name.replace(/\W/g, ".")).join("|")})\\b`);
    return (this.importers.get(file) ?? []).filter((importer) => {
      const text = this.project.text(importer) ?? "";
      const isBarrel = this.files.has(importer) && /\bexport\s*\*/.test(text);
      return names.length > 0 && (isBarrel || names.includes("default") || isNamed.test(text));
    });
  }
}
