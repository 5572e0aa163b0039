// A check such as "no query reads this column" needs every query, also those in scripts, jobs and frameworks that no
// pack knows. So the text of each file is searched for what looks like one, and what no unit reached is read here.
import type { RawCodeStructure } from "@suss/extractor";
import { moduleFrame, runWhole } from "../interpret/modules.js";
import type { Context } from "../library/context.js";
import type { Memory } from "../memo/memo.js";
import type { Interacting } from "../memo/stored.js";
import { Origin } from "../project/origin.js";
import { contains, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import type { Fn, Mod, Site } from "../values/types.js";
import { evaluateInteractions } from "./functions.js";

interface Candidate {
  readonly context: Context;
  readonly site: Site;
}

export function sweep(run: Run, memory: Memory, described: ReadonlySet<string | undefined>): RawCodeStructure[] {
  const isRead = readTest(run);
  const byFile = new Map<Mod, Candidate[]>();
  for (const candidate of run.library.contexts.flatMap((context) => candidatesOf(run, context))) {
    const { module } = candidate.site;
    byFile.set(module, [...(byFile.get(module) ?? []), candidate]);
  }
  const unreadIn = (
    stage: string,
    each: (unread: Candidate[], module: Mod) => RawCodeStructure[],
  ): RawCodeStructure[] =>
    [...byFile].flatMap(([module, candidates]) => {
      const unread = candidates.filter((candidate) => !isRead(candidate));
      if (unread.length === 0) return [];
      return memory.recall(`${stage} ${module.file} ${unread.map(({ site }) => site.start)}`, () => {
        const origin = new Origin(false);
        origin.files.add(module.file);
        run.origin = origin;
        return { result: each(unread, module), origin };
      });
    });
  const found = unreadIn("queries", (unread, module) => readAround(run, module, unread, isRead));
  unreadIn("unread queries", (unread) => unread.flatMap((candidate) => reportUnread(run, candidate)));
  return found.filter(({ key }) => !described.has(key));
}

function readTest(run: Run): (candidate: Candidate) => boolean {
  /** By file, then by where they start. Most calls are logged many times. */
  const byFile = new Map<string, Map<number, Interacting[]>>();
  let indexed = 0;
  return ({ context, site }) => {
    const log = run.setUp.interacting;
    for (; indexed < log.length; indexed++) {
      const call = log[indexed] as Interacting;
      const byStart = byFile.get(call[1]) ?? new Map<number, Interacting[]>();
      const alike = byStart.get(call[2]) ?? [];
      if (!alike.some((each) => each[3] === call[3] && each[0] === call[0]))
        byFile.set(call[1], byStart.set(call[2], [...alike, call]));
    }
    for (const [start, calls] of byFile.get(site.module.file) ?? [])
      if (start <= site.start && calls.some((call) => call[0] === context.pack.name && site.end <= call[3]))
        return true;
    return false;
  };
}

function readAround(
  run: Run,
  module: Mod,
  candidates: readonly Candidate[],
  isRead: (candidate: Candidate) => boolean,
): RawCodeStructure[] {
  runWhole(run, module);
  for (const call of run.setUp.logOnLoad(module)) run.setUp.interacting.push(call);
  run.origin.use(module.topLevel);
  const tried = new Set<Fn["node"]>();
  return candidates.flatMap((candidate) => {
    const around = module.made.filter(
      (each): each is Fn => each.kind === "function" && contains(siteOf(each), module, candidate.site),
    );
    return around
      .sort((a, b) => a.node.start - b.node.start)
      .flatMap((fn) => {
        if (tried.has(fn.node) || isRead(candidate)) return [];
        tried.add(fn.node);
        const read = (staysInside: boolean): RawCodeStructure[] => {
          const { structures, origin } = evaluateInteractions(run, fn, staysInside);
          run.origin.use(origin);
          return structures.map(run.project.compact);
        };
        // Following calls costs far more, and is needed only when a helper gives the client or sends the query.
        const own = read(true);
        return isRead(candidate) ? own : read(false);
      });
  });
}

function reportUnread(run: Run, { context, site }: Candidate): [] {
  run.project.lower(site.module);
  const pattern = patternOf(context, "y");
  pattern.lastIndex = site.start;
  const match = pattern.exec(run.project.text(site.module.file) ?? "") as RegExpMatchArray;
  const frame = moduleFrame(run, site.module).with({ at: site });
  run.inFrame(frame, () => run.library.guard(context, () => context.pack.sites?.unread?.(match, context.api)));
  return [];
}

function candidatesOf(run: Run, context: Context): Candidate[] {
  const { sites } = context.pack;
  if (!sites) return [];
  const { project } = run;
  const pattern = patternOf(context, "g");
  const offsetsIn = (text: string): number[] | undefined => {
    const offsets = Array.from(text.matchAll(pattern), ({ index }) => index);
    if (offsets.length === 0 || sites.except?.test(text)) return undefined;
    const isCode = (at: number): boolean =>
      !/^\s*(\/\/|\/?\*|#)/.test(text.slice(text.lastIndexOf("\n", at) + 1, at + 1));
    return offsets.filter(isCode);
  };
  const found = sites.deployed
    ? [...run.setUp.deployedFiles].sort().map((file) => [file, offsetsIn(project.text(file) ?? "")] as const)
    : [...project.scans.search(`sites ${context.pack.name}`, offsetsIn)];
  return found.flatMap(([file, offsets = []]) =>
    offsets.map((start) => ({ context, site: { module: project.module(file), start, end: start + 1 } })),
  );
}

function patternOf({ pack: { sites } }: Context, flag: string): RegExp {
  return new RegExp(sites?.pattern ?? "", `${sites?.pattern.flags.replace(/[gy]/g, "")}${flag}`);
}
