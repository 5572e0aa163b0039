// A check such as "no query reads this column" needs every query, also those in scripts, jobs and frameworks that no
// pack knows. So the text of each file is searched for what looks like one, and what no unit reached is read here.
import type { RawCodeStructure } from "@suss/extractor";
import { moduleFrame, runWhole } from "../interpret/modules.js";
import type { Context } from "../library/context.js";
import { contains, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import type { Fn, Site } from "../values/types.js";
import { evaluateReached } from "./functions.js";

export function sweep(run: Run, described: ReadonlySet<string | undefined>): RawCodeStructure[] {
  const tried = new Set<Fn["node"]>();
  const structures: RawCodeStructure[] = [];
  const candidates = run.library.contexts.flatMap((context) => candidatesOf(run, context));
  const isRead = ({ context, site }: (typeof candidates)[number]): boolean =>
    run.setUp.interacting
      .get(site.module)
      ?.some((each) => each.pack === context.pack && contains(each.site, site.module, site)) ?? false;

  for (const candidate of candidates) {
    if (isRead(candidate)) continue;
    const { module } = candidate.site;
    runWhole(run, module);
    const around = module.made.filter(
      (each): each is Fn => each.kind === "function" && contains(siteOf(each), module, candidate.site),
    );
    for (const fn of around.sort((a, b) => a.node.start - b.node.start)) {
      if (tried.has(fn.node) || isRead(candidate)) continue;
      tried.add(fn.node);
      const found = evaluateReached(run, fn, false).structures;
      structures.push(...found.filter(({ key }) => !described.has(key)));
    }
  }
  for (const { context, site, match } of candidates.filter((each) => !isRead(each))) {
    const frame = { ...moduleFrame(run, site.module), at: site };
    run.inFrame(frame, () => run.library.guard(context, () => context.pack.sites?.unread?.(match, context.api)));
  }
  return structures;
}

function candidatesOf(run: Run, context: Context): { context: Context; site: Site; match: RegExpMatchArray }[] {
  const { sites } = context.pack;
  if (!sites) return [];
  const pattern = new RegExp(sites.pattern, `${sites.pattern.flags.replace("g", "")}g`);
  return run.project.sources.flatMap((file) => {
    const text = run.project.text(file) ?? "";
    const isComment = (at: number): boolean =>
      /^\s*(\/\/|\/?\*|#)/.test(text.slice(text.lastIndexOf("\n", at) + 1, at + 1));
    return [...text.matchAll(pattern)]
      .filter(({ index }) => !isComment(index))
      .map((match) => ({
        context,
        match,
        site: { module: run.project.module(file), start: match.index, end: match.index + 1 },
      }));
  });
}
