import type { PluginManifest } from "@suss/extractor";
import { type IntentDoc, listOf, parseTestName } from "@suss/intent-ir";
import picomatch from "picomatch";
import type { ExtractRead, Read } from "../config/schema.js";
import { isWithin } from "../files/paths.js";
import { folderOf } from "../plan/sources.js";
import type { Plugins } from "../plugins/discover.js";
import { splitPack } from "../plugins/resolve.js";
import type { Workspace } from "../workspace.js";

/** The reads, each with the test files that the PRDs list and, unless it names one, a pack that reads them. */
export function withListedTests(reads: readonly Read[], intents: readonly IntentDoc[], workspace: Workspace): Read[] {
  const scenarios = intents.flatMap((intent) => (intent.kind === "prd" ? intent.scenarios : []));
  const tails = scenarios.flatMap(({ coveredBy }) => listOf(coveredBy)).map((test) => parseTestName(test).file);
  const listed = workspace.files.filter((file) => tails.some((tail) => `/${file}`.endsWith(`/${tail}`)));

  return reads.map((read) => {
    if (read.kind !== "extract") return read;
    const tests = listed.filter((file) => isWithin(folderOf(workspace.root, read), file));
    if (testPacksOf(read, workspace.plugins).length > 0) return { ...read, tests };
    const added = packsFor(tests, read, workspace).map(({ name }) => name);
    return added.length > 0 ? { ...read, packs: [...read.packs, ...added], tests } : read;
  });
}

export function withoutUnlistedTests(files: string[], read: ExtractRead, plugins: Plugins): string[] {
  const { tests } = read;
  if (!tests) return files;
  const isTestCase = matcherOf(testPacksOf(read, plugins));
  return files.filter((file) => tests.includes(file) || !isTestCase(file));
}

function packsFor(tests: string[], read: ExtractRead, { plugins, projects }: Workspace): PluginManifest[] {
  const offered = testPacks(plugins).filter(({ language }) => language === read.language);
  const isDependedOn = ({ dependencies = [] }: PluginManifest): boolean =>
    projects
      .filter(({ dir }) => tests.some((file) => isWithin(dir, file)))
      .some((project) => dependencies.some((name) => project.dependencies.includes(project.ecosystem.normalize(name))));
  // A runner may come with the language or be installed apart, so one that no manifest lists is still tried.
  const runners = tests.flatMap((file) => {
    const fitting = offered.filter((pack) => matcherOf([pack])(file));
    return fitting.find(isDependedOn) ?? fitting.slice(0, 1);
  });
  const helpers = offered.filter((pack) => pack.tests?.length === 0 && isDependedOn(pack));
  return runners.length > 0 ? [...new Set(runners), ...helpers] : [];
}

function testPacksOf(read: ExtractRead, plugins: Plugins): PluginManifest[] {
  return testPacks(plugins).filter(({ name }) => read.packs.some((pack) => splitPack(pack)[0] === name));
}

function testPacks({ usable }: Plugins): PluginManifest[] {
  return usable.map(({ manifest }) => manifest).filter(({ tests }) => tests !== undefined);
}

function matcherOf(packs: readonly PluginManifest[]): (file: string) => boolean {
  return picomatch(
    packs.flatMap(({ tests = [] }) => tests),
    { dot: true },
  );
}
