import path from "node:path";
import { UserError } from "@suss/documents";
import type { Fingerprints } from "../cache/fingerprints.js";
import type { Config, ContractRead, ExtractRead, Read } from "../config/schema.js";
import type { FileTree } from "../files/tree.js";
import { hashOf } from "../hash.js";
import { withoutUnlistedTests } from "../intent/listed-tests.js";
import { modulesOf } from "../plan/modules.js";
import type { Survey } from "../plan/plan.js";
import { sourcesOf, workspaceName } from "../plan/sources.js";
import type { Plugins } from "../plugins/discover.js";
import { type PluginUse, resolvePlugin } from "../plugins/resolve.js";
import type { Stub } from "../stubs/load.js";
import type { Job } from "./job.js";

/** What is known about a project before any of it is read. Its parts are worked out on first use. */
export interface Scope {
  readonly root: string;
  readonly home: string;
  readonly fingerprints: Fingerprints;
  readonly config: Config;
  readonly plugins: Plugins;
  readonly stubs: Stub[];
  readonly tree: FileTree;
  readonly survey: Survey;
}

export interface Prepared {
  job: Job;
  /** The folder that the paths of its inputs start at. */
  origin: string;
  /** What the result depends on, apart from files and code. */
  settings: unknown;
  layout: string;
  plugins: PluginUse[];
  isCacheable: boolean;
}

/** Turns a read into a job. `run` is every read of the run that it is part of. */
export function prepare(read: Read, run: readonly Read[], scope: Scope): Prepared {
  return read.kind === "extract" ? prepareExtract(read, run, scope) : prepareContract(read, scope);
}

function prepareExtract(read: ExtractRead, run: readonly Read[], scope: Scope): Prepared {
  const { root, tree, survey } = scope;
  const { language } = read;
  const packs = read.packs.map((pack) => resolvePlugin("pack", pack, pluginScope(scope)));
  const foreign = packs.find((pack) => pack.language && pack.language !== language);
  if (foreign)
    throw new UserError(`The pack "${foreign.name}" reads ${foreign.language}, and this read is ${language}.`);
  const owned = withoutUnlistedTests(sourcesOf(root, read, run, survey), read, scope.plugins);
  const fromTop = (file: string): string =>
    tree.base === "." ? file : file.startsWith(".") ? path.posix.join(tree.base, file) : `${tree.base}/${file}`;
  const sources = owned.map(fromTop);
  const modules = modulesOf(scope, language, owned).map(({ name, root, publicFiles }) => ({
    name,
    root: fromTop(root),
    publicFiles: publicFiles.map(fromTop),
  }));
  const workspace = workspaceName(root, read, survey);
  const copiedLibraries = survey.copiedLibraries.map(fromTop);
  return {
    job: {
      kind: "extract",
      top: tree.top,
      base: tree.base,
      all: tree.all,
      sources,
      hashes: {},
      language,
      workspace,
      packs,
      modules,
      stubs: scope.stubs,
      copiedLibraries,
    },
    origin: tree.top,
    settings: [read, tree.base, modules, workspace, scope.stubs, copiedLibraries],
    layout: hashOf([tree.digest, ...sources].join("\n")),
    plugins: packs,
    isCacheable: packs.every(({ folder }) => folder),
  };
}

function prepareContract(read: ContractRead, scope: Scope): Prepared {
  const named = resolvePlugin("contract", read.from, pluginScope(scope));
  const reader = { ...named, options: { ...named.options, ...read.options } };
  const isUrl = /^https?:\/\//i.test(read.file);
  const source = isUrl ? read.file : read.file.replaceAll("\\", path.posix.sep);
  return {
    job: { kind: "contract", root: scope.root, source, reader },
    origin: scope.root,
    settings: read,
    layout: "",
    plugins: [reader],
    isCacheable: reader.folder !== undefined && !isUrl,
  };
}

function pluginScope({ home, config, plugins }: Scope): Pick<Scope, "root" | "config" | "plugins"> {
  return { root: home, config, plugins };
}
