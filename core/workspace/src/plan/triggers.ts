import path from "node:path";
import type { PluginManifest } from "@suss/extractor";
import type { Fingerprints } from "../cache/fingerprints.js";
import { globMatcher } from "../files/globs.js";
import { ancestry, isWithin, looksLikeTest } from "../files/paths.js";
import { hashOf } from "../hash.js";
import type { Plugin } from "../plugins/discover.js";
import { packagesWrapping, type Stub } from "../stubs/load.js";
import { ECOSYSTEMS, type Ecosystem } from "./ecosystems.js";
import type { Project } from "./projects.js";

/** Answers, from manifests and file text alone, which plugins a project has a use for. */
export class Triggers {
  readonly packs: readonly PluginManifest[];
  readonly readers: readonly PluginManifest[];
  readonly #key: string;
  readonly #offers = new Map<PluginManifest, (file: string) => boolean>();
  /** Each pack's dependencies, as imports are spelled. */
  readonly #imports = new Map<PluginManifest, string[]>();
  readonly #contents = new Map<PluginManifest, RegExp[]>();

  constructor(
    plugins: readonly Plugin[],
    stubs: readonly Stub[],
    private readonly root: string,
    private readonly fingerprints: Fingerprints,
  ) {
    const manifests = plugins.map(({ manifest }) => {
      const wrappers = packagesWrapping(stubs, manifest.dependencies);
      return { ...manifest, dependencies: [...(manifest.dependencies ?? []), ...wrappers] };
    });
    this.packs = manifests.filter(({ kind, tests }) => kind === "pack" && !tests);
    this.readers = manifests.filter(({ kind }) => kind === "contract");
    for (const pack of this.packs) {
      const ecosystem = ECOSYSTEMS.find(({ language }) => language === pack.language);
      if (ecosystem) this.#imports.set(pack, pack.dependencies?.map(ecosystem.normalize) ?? []);
    }
    for (const reader of this.readers) this.#offers.set(reader, globMatcher(reader.files ?? []));
    this.#key = hashOf(JSON.stringify(manifests)).slice(0, 12);
    for (const manifest of manifests) {
      this.#contents.set(manifest, manifest.contents?.map((pattern) => new RegExp(pattern, "m")) ?? []);
    }
  }

  /** The packs that a project switches on, each with the reason. */
  packsOf(project: Project, files: readonly string[]): Map<string, string> {
    const { ecosystem, dir, dependencies, sources } = project;
    const local = (file: string): string => (dir === "." ? file : file.slice(dir.length + 1));
    const users = new Map<string, string>();
    for (const file of sources.filter((source) => !looksLikeTest(local(source)))) {
      for (const key of this.#matchesIn(file)) if (!users.has(key)) users.set(key, file);
    }
    const reasons = new Map<string, string>();
    for (const pack of this.packs.filter(({ language }) => language === ecosystem.language)) {
      const dependency = pack.dependencies?.find((name) => dependencies.includes(ecosystem.normalize(name)));
      const user = users.get(keyOf(pack));
      const marker = dependency || user ? undefined : findMarker(pack, dir, files, local);
      if (dependency) reasons.set(pack.name, `depends on ${dependency}`);
      else if (user) reasons.set(pack.name, `used in ${user}`);
      else if (marker) reasons.set(pack.name, `has ${marker}`);
    }
    return reasons;
  }

  filesFor(reader: PluginManifest, files: readonly string[], isCandidate: (file: string) => boolean): string[] {
    return matching(files, reader.files ?? []).filter(
      (file) => isCandidate(file) && (!reader.contents?.length || this.#matchesIn(file).includes(keyOf(reader))),
    );
  }

  #matchesIn(file: string): string[] {
    return this.fingerprints.derive(`${this.root}${path.sep}${file}`, this.#key, ({ text }) => {
      if (text === undefined) return [];
      const ecosystem = ECOSYSTEMS.find(({ source }) => source.test(file));
      const imports = ecosystem ? importsIn(text, ecosystem) : new Set();
      const isMentioned = (manifest: PluginManifest): boolean | undefined =>
        this.#contents.get(manifest)?.some((pattern) => pattern.test(text));
      const packs = this.packs.filter(
        (pack) =>
          pack.language === ecosystem?.language &&
          (this.#imports.get(pack)?.some((name) => imports.has(name)) || isMentioned(pack)),
      );
      return [
        ...packs,
        ...this.readers.filter((reader) => this.#offers.get(reader)?.(file) && isMentioned(reader)),
      ].map(keyOf);
    });
  }
}

const keyOf = ({ kind, name }: PluginManifest): string => `${kind}:${name}`;

function findMarker(
  { files: globs }: PluginManifest,
  dir: string,
  files: readonly string[],
  local: (file: string) => string,
): string | undefined {
  if (!globs?.length) return undefined;
  return matching(files, globs, dir, local)[0];
}

/** An edit leaves the list of files as it is, and with it what each glob matches. */
const matches = new WeakMap<readonly string[], Map<string, string[]>>();

function matching(
  files: readonly string[],
  globs: readonly string[],
  dir = ".",
  local = (file: string): string => file,
): string[] {
  const known = matches.get(files) ?? new Map<string, string[]>();
  const key = JSON.stringify([dir, globs]);
  const isMatch = globMatcher(globs);
  const found = known.get(key) ?? files.filter((file) => isWithin(dir, file) && isMatch(local(file)));
  matches.set(files, known.set(key, found));
  return found;
}

/** What follows the word `from` in a string may be any amount of data. */
const LONGEST_SPECIFIER = 500;

/** Each import with its parents, so that `a/b` counts as a use of `a`. */
function importsIn(text: string, ecosystem: Ecosystem): Set<string> {
  const specifiers = Array.from(text.matchAll(ecosystem.import), ([, name = ""]) => ecosystem.normalize(name));
  return new Set(specifiers.filter(({ length }) => length <= LONGEST_SPECIFIER).flatMap(ancestry));
}
