import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { Fingerprints } from "./cache/fingerprints.js";
import type { LoadedConfig } from "./config/load.js";
import type { Config, Read } from "./config/schema.js";
import { FileTree } from "./files/tree.js";
import { isSourceFile } from "./plan/ecosystems.js";
import { type PickedRead, pickReads, type Survey, survey } from "./plan/plan.js";
import { Triggers } from "./plan/triggers.js";
import { discoverPlugins, type Plugins } from "./plugins/discover.js";
import type { Scope } from "./reads/prepare.js";
import { loadStubs, type Stub } from "./stubs/load.js";

/** A project at one moment. Each part is worked out when it is first needed, so a command pays for what it uses. */
export class ProjectState implements Scope {
  #tree: FileTree | undefined;
  #plugins: Plugins | undefined;
  #survey: Survey | undefined;
  #stubs: Stub[] | undefined;
  #picked: PickedRead[] | undefined;

  constructor(
    readonly root: string,
    readonly loaded: LoadedConfig,
    readonly fingerprints: Fingerprints,
    /** Where plugins and their config files are found. A copy of an earlier commit uses the working tree's. */
    readonly home = root,
  ) {}

  get config(): Config {
    return this.loaded.config;
  }

  get tree(): FileTree {
    this.#tree ??= new FileTree(this.root);
    return this.#tree;
  }

  get plugins(): Plugins {
    this.#plugins ??= discoverPlugins(this.home, this.config.plugins);
    return this.#plugins;
  }

  get stubs(): Stub[] {
    this.#stubs ??= loadStubs(this.home);
    return this.#stubs;
  }

  get survey(): Survey {
    this.#survey ??= survey(this.tree, this.config);
    return this.#survey;
  }

  picked(): PickedRead[] {
    this.#picked ??= pickReads(
      this.survey,
      new Triggers(this.plugins.usable, this.stubs, this.root, this.fingerprints),
    );
    return this.#picked;
  }

  /** Whether suss chose this read itself. */
  isPicked(read: Read): boolean {
    return this.#picked?.some((picked) => picked.read === read) ?? false;
  }

  /** The state after these files changed. When they were only edited, the listing and the plugins still hold. */
  after(changed: readonly string[]): ProjectState {
    this.fingerprints.invalidate(changed);
    const next = new ProjectState(this.root, this.loaded, this.fingerprints);
    const isEdit = (file: string): boolean =>
      this.#tree?.has(file) === true &&
      isSourceFile(file) &&
      statSync(file, { throwIfNoEntry: false })?.isFile() === true;
    if (changed.length === 0 || !changed.every(isEdit)) {
      if (this.#tree?.isCurrent()) next.#tree = this.#tree;
      return next;
    }
    next.#tree = this.#tree;
    next.#plugins = this.#plugins;
    next.#survey = this.#survey;
    return next;
  }

  with(loaded: LoadedConfig): ProjectState {
    return isDeepStrictEqual(loaded, this.loaded) ? this : new ProjectState(this.root, loaded, this.fingerprints);
  }
}
