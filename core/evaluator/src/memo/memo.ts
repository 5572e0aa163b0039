// Keeps each unit's result with what it read, so that after an edit only the units that read the edited file are
// evaluated again. Set-up always runs: it is what says which units there are.

import { moduleFrame, runModule } from "../interpret/modules.js";
import { type Note, Origin } from "../project/origin.js";
import { parsePart } from "../project/parts.js";
import type { Run } from "../run.js";
import { OriginTable, type Source } from "./origin-table.js";
import { changedOrigins, type Memo } from "./stored.js";

export class Memory {
  /** The keys of the units that were evaluated rather than recalled. */
  readonly evaluated: string[] = [];
  private readonly units = new Map<string, { source: Source } & Omit<Memo["units"][string], "origin">>();
  private readonly repeats = new Map<string, number>();
  private readonly changed: ReadonlySet<number>;
  private stored: Memo["units"] | undefined;

  constructor(
    private readonly run: Run,
    private readonly previous: Memo | undefined,
  ) {
    this.changed = previous
      ? changedOrigins(previous, (name, earlier) => run.project.scans.stateOf(name, earlier))
      : new Set();
    this.stored = previous?.units;
  }

  /** Names something that any later unit may have used unseen. If it has changed, none of them is recalled. */
  restOn(name: string, origin: Origin): void {
    const earlier = this.stored?.[name];
    if (!earlier || this.changed.has(earlier.origin)) this.stored = undefined;
    this.units.set(name, { source: origin, result: null, interacting: [] });
  }

  /** `result` must be plain data, and must not be changed afterwards. */
  recall<Result>(
    name: string,
    evaluate: () => { result: Result; origin: Origin },
    stillFits?: (result: Result) => boolean,
  ): Result {
    const repeat = this.repeats.get(name) ?? 0;
    this.repeats.set(name, repeat + 1);
    const key = repeat === 0 ? name : `${name} #${repeat}`;
    const stored = this.stored?.[key];
    const log = this.run.setUp.interacting;
    if (stored && !this.changed.has(stored.origin) && (stillFits?.(stored.result as Result) ?? true)) {
      const { origin: source, result, interacting } = stored;
      this.units.set(key, { source, result, interacting });
      for (const call of interacting) log.push(call);
      return stored.result as Result;
    }
    const before = log.length;
    const { isMemoising } = this.run.setUp;
    this.run.setUp.isMemoising = true;
    const { result, origin } = evaluate();
    this.run.setUp.isMemoising = isMemoising;
    this.evaluated.push(key);
    const interacting = [...new Map(log.slice(before).map((call) => [call.join(), call])).values()];
    this.units.set(key, { source: origin, result, interacting });
    return result;
  }

  /** The notes of everything that set-up or a unit led to, and the memo for the next read. */
  finish(setUpOrigins: readonly Origin[]): { notes: Note[]; memo: Memo } {
    const { project } = this.run;
    const modules: Memo["modules"] = {};
    const stateOf = (name: string, earlier?: string): string => {
      const file = parsePart(name)?.file ?? name;
      const loaded = this.topLevelOf(file);
      if (loaded) modules[file] = { origin: table.keep(loaded.source), wasRun: loaded.wasRun };
      return project.scans.stateOf(name, earlier);
    };
    const table = new OriginTable(this.previous, stateOf, (origin) => this.complete(origin));
    for (const origin of setUpOrigins) table.keep(origin);
    const units: Memo["units"] = {};
    for (const [key, { source, result, interacting }] of this.units)
      units[key] = { origin: table.keep(source), result, interacting };
    const { origins, states } = table.finish();
    const notes = new Map<string, Note>();
    for (const origin of origins) for (const note of origin?.notes ?? []) notes.set(keyOf(note), note);
    const { layout, searches } = project.scans;
    return {
      notes: [...notes.keys()].sort().map((key) => notes.get(key) as Note),
      memo: { layout, states, scans: project.scans.all(), searches, origins, modules, units, matches: [] },
    };
  }

  /** Builds an origin's notes, whose lines are among what it read. */
  private complete(origin: Origin): { files: string[]; notes: Note[] } {
    const { run } = this;
    run.origin = origin;
    const notes = origin.notes.map((build) => build());
    const files = Array.from(origin.files, (name) => {
      const module = run.project.loaded(parsePart(name)?.file ?? name);
      return module?.isQuotedWhole ? module.file : name;
    });
    run.origin = new Origin(false);
    return { files, notes };
  }

  /** The top level of a file, as this read or an earlier one saw it. It is run again if what it reads has changed. */
  private topLevelOf(file: string): { source: Source; wasRun: boolean } | undefined {
    const { run } = this;
    const before = this.previous?.modules[file];
    const module = run.project.loaded(file);
    const isCurrent = module?.lowered && (module.state !== "new" || !before?.wasRun);
    if (module && isCurrent) return { source: module.topLevel, wasRun: module.state !== "new" };
    if (!before) return undefined;
    if (!this.changed.has(before.origin)) return { source: before.origin, wasRun: before.wasRun };
    const again = run.project.module(file);
    run.project.lower(again);
    run.origin = new Origin(false);
    if (before.wasRun) run.inFrame(moduleFrame(run, again), () => runModule(run, again));
    return { source: again.topLevel, wasRun: before.wasRun };
  }
}

const keys = new WeakMap<Note, string>();

function keyOf(note: Note): string {
  const key = keys.get(note) ?? JSON.stringify(note);
  keys.set(note, key);
  return key;
}
