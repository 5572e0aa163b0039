// The files that a pack names as entry points. Where each of them only adds routes, one that an edit left alone is
// not run: its routes come from the memo, and it runs only if one of them must be evaluated again.

import type { PatternPack, Route } from "@suss/extractor";
import { atSetUp, moduleFrame } from "../interpret/modules.js";
import type { Context } from "../library/context.js";
import { TRUE } from "../logic/bdd.js";
import type { Memory } from "../memo/memo.js";
import { once } from "../once.js";
import type { Entry } from "../routes/registry.js";
import type { Run } from "../run.js";
import { literal, stringOf } from "../values/make.js";
import type { Val } from "../values/types.js";
import { Origin } from "./origin.js";
import type { Project } from "./project.js";

type EntryPoint = NonNullable<PatternPack["entries"]>[number];
type RouteEntry = Extract<Entry, { type: "route" }>;

/** What is known of a route without running its file. */
type Outline = Pick<Route, "methods"> & { readonly path: string };

export function runEntries(run: Run, memory: Memory, allFiles: readonly string[]): void {
  const { project, library } = run;
  // What a client's entries find, such as a base URL, stays with their pack and not in a value that a unit would read.
  const settings = { keys: ["client settings"], origin: new Origin(false) };
  for (const context of library.contexts) {
    const { start, name, entries = [] } = context.pack;
    if (start) atSetUp(run, () => library.guard(context, () => start(project.sources, context.api)));
    for (const [index, entry] of entries.entries()) {
      const key = `entry ${name} ${index}`;
      for (const file of filesOf(project, entry, allFiles, key)) {
        run.setUp.entryFiles.add(file);
        const before = run.setUp.origins.length;
        if (entry.isIndependent) recallEntry(run, memory, context, entry, file, `${key} ${file}`);
        else runEntry(run, context, entry, file);
        if (!context.pack.client) continue;
        settings.keys.push(`${key} ${file}`);
        for (const each of [project.module(file).topLevel, ...run.setUp.origins.slice(before)])
          settings.origin.use(each);
      }
    }
  }
  memory.restOn(settings.keys.join(), settings.origin);
}

function filesOf(
  project: Project,
  { files, tests, mentions }: EntryPoint,
  all: readonly string[],
  key: string,
): string[] {
  const named = all.filter((file) => files.test(file) && (tests || !project.adapter.isTest(file)));
  if (!mentions) return named;
  const found = project.scans.searchIn(named, key, (text) => mentions.test(text) || undefined);
  return named.filter((file) => found.has(file));
}

function runEntry(run: Run, context: Context, entry: EntryPoint, file: string): void {
  inFile(run, file, () => run.library.guard(context, () => entry.run(file, context.api)));
}

function inFile(run: Run, file: string, body: () => unknown): void {
  run.inFrame(moduleFrame(run, run.project.module(file)), () => atSetUp(run, body));
}

function recallEntry(run: Run, memory: Memory, context: Context, entry: EntryPoint, file: string, key: string): void {
  const { setUp } = run;
  const added = (): Entry[] => {
    const before = context.applicationEntries().length;
    runEntry(run, context, entry, file);
    return context.applicationEntries().slice(before);
  };
  let wasRun = false;
  const evaluate = (): { result: Outline[] | null; origin: Origin } => {
    const [origins, others] = [setUp.origins.length, setUp.otherChanges];
    const routes = added();
    wasRun = true;
    const origin = new Origin(false);
    for (const each of setUp.origins.slice(origins)) origin.use(each);
    const outlines = routes.flatMap(outlineOf);
    return { result: outlines.length === routes.length && setUp.otherChanges === others ? outlines : null, origin };
  };
  const outlines = memory.recall(key, evaluate, (result) => result !== null);
  if (wasRun || !outlines?.length) return;

  const real = once(() => {
    const routes = added();
    context.applicationEntries().length -= routes.length;
    return routes as RouteEntry[];
  });
  const site = { module: run.project.module(file), start: 0, end: 0 };
  const entries = run.inFrame(moduleFrame(run, site.module), () => context.applicationEntries(true));
  for (const [index, { methods, path }] of outlines.entries()) {
    const whole = (): RouteEntry => real()[index] as RouteEntry;
    const known = { type: "route", context, site, path: [literal(path)], when: TRUE, root: undefined } as const;
    entries.push({
      ...known,
      methods,
      get route() {
        return whole().route;
      },
      get origin() {
        return whole().origin;
      },
    });
  }
}

function outlineOf(entry: Entry): Outline | [] {
  const path = entry.path.length === 1 ? stringOf(entry.path[0] as Val) : undefined;
  const isPlain = entry.type === "route" && entry.when === TRUE && entry.site.end === 0;
  return isPlain && path !== undefined ? { methods: entry.methods, path } : [];
}
