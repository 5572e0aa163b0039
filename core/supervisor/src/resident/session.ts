import { describeCause, printable } from "@suss/documents";
import { commandOf, type LiveProject, loadSuppressions, type Snapshot } from "@suss/workspace";
import { type Entry, numbered, type SessionRecord, type State } from "../record.js";
import { type Change, compare } from "../results/change.js";
import { editResult } from "../results/edit.js";
import { stopResult } from "../results/stop.js";
import { type Reading, Readings } from "./readings.js";

type Stop = Extract<Entry, { kind: "stop" }>;

/** Works through one session's queue. A result is written before the state that says so, so a crash only repeats work. */
export class Session {
  readonly #readings: Readings;
  #turn = Promise.resolve();

  constructor(
    private readonly record: SessionRecord,
    private readonly project: LiveProject,
  ) {
    this.#readings = new Readings(record);
  }

  /** Reads the project once for all the entries that are waiting. */
  catchUp(): Promise<void> {
    return this.#inTurn(async () => {
      const [before, queue] = [this.record.state(), this.record.queue()];
      const batch = queue.slice(before.done).filter((entry) => entry !== undefined);
      if (batch.length === 0 || this.record.hasEnded) return;
      const state = { ...before, done: queue.length, isStale: false };
      const at = Date.now();
      try {
        // A broken rules file is reported here, and not left to fail a stop.
        loadSuppressions({ cwd: this.record.root });
        const snapshot = await this.project.current(
          batch.flatMap((entry) => (entry.kind === "edit" ? entry.file : [])),
        );
        if (this.record.hasEnded) return;
        this.#save(this.#takeIn(snapshot, at, batch, state));
      } catch (error) {
        // The latest reading stays, so the next edit's result covers these edits too.
        const text = `suss could not check the project: ${describeCause(error).split("\n").map(printable).join("\n")}`;
        if (!before.isStale || batch.some(isStop)) this.record.addResult(state.done, "edit", { to: "agent", text });
        this.#save({ ...state, isStale: true });
      }
    });
  }

  /** Answers the stop that `catchUp` has just read the project for. */
  stop(): Promise<void> {
    return this.#inTurn(async () => {
      const state = this.record.state();
      const entry = this.record.queue().slice(0, state.done).findLast(isStop);
      if (!entry || state.isStale || state.isOff || state.stopped === state.done) return;
      const blocksOn = this.#report(entry, state, true);
      if (blocksOn.length > 0)
        return this.#save({ ...state, stopped: state.done, blocked: [...state.blocked, ...blocksOn] });
      const hasReported = state.hasReported || state.baseline?.key !== state.latest?.key;
      this.#save({ ...state, stopped: state.done, blocked: [], baseline: state.latest, hasReported });
      this.record.fileChangeList(state.done);
    });
  }

  #takeIn(snapshot: Snapshot, at: number, batch: readonly Entry[], state: State): State {
    const earlier = this.#readings.get(state.latest);
    const obstacle = snapshot.set.run.find(({ kind }) => kind === "noPackMatched" || kind === "notCovered");
    if (obstacle && !earlier) {
      const text = `suss: ${printable(obstacle.description)}. It checks nothing in this session.`;
      this.record.addResult(state.done, "start", { to: "user", text });
      return { ...state, isOff: true };
    }
    const failures = snapshot.results.filter(({ failure }) => failure !== undefined);
    const lost = earlier && failures.find(({ read }) => !earlier.failed.includes(commandOf(read)));
    // Whatever that read used to find would look removed.
    if (lost) throw new Error(`\`${commandOf(lost.read)}\` ${lost.failure}`);

    const latest = {
      key: this.#readings.add(
        snapshot,
        failures.map(({ read }) => commandOf(read)),
      ),
      at,
    };
    // Likewise what a read finds for the first time would look new.
    const isFirst = !earlier || !this.#readings.get(state.baseline) || earlier.failed.length > failures.length;
    const next = isFirst ? { ...state, latest, baseline: latest, blocked: [] } : { ...state, latest };
    const now = this.#readings.get(latest);
    if (!isFirst && now && state.latest?.key !== latest.key) this.#reportEdits(batch, state, earlier, now);
    const stop = batch.findLast(isStop);
    if (stop && Date.now() > stop.readBy) this.#report(stop, next, false);
    return next;
  }

  #reportEdits(batch: readonly Entry[], { done, latest }: State, before: Reading, after: Reading): void {
    const edits = batch.filter((entry) => entry.kind === "edit");
    if (edits.length === 0 && !this.record.hasResults) return;
    const change = this.#change(
      before,
      after,
      latest?.at,
      edits.map(({ file }) => file),
    );
    const result = editResult(change, compare(change));
    // With no edit to answer, all that matters is whether a waiting result is still true.
    const told =
      edits.length > 0
        ? { ...result, agents: [...new Set(edits.map(({ agent }) => agent))] }
        : { ...result, text: "", blocksOn: [] };
    if (told.text || told.resolved?.length) this.record.addResult(done, "edit", told);
  }

  /** Writes the report of a stop, and gives what it blocks on. One whose hook has given up cannot block. */
  #report({ compareMs }: Stop, state: State, mayBlock: boolean): string[] {
    const [before, after] = [this.#readings.get(state.baseline), this.#readings.get(state.latest)];
    if (!before || !after) return [];
    const change = this.#change(before, after, state.baseline?.at);
    const { result, details } = stopResult(change, this.record, state, { compareMs, mayBlock });
    if (!result.text) return [];
    this.record.save(`stops/${numbered(state.done)}.json`, { ...result, ...details });
    this.record.addResult(state.done, "stop", result);
    return result.blocksOn ?? [];
  }

  #change(before: Reading, after: Reading, since = 0, edited: readonly string[] = []): Change {
    const { own, others } = this.record.editsSince(since);
    const isOwn = (file: string): boolean => own.has(file) || edited.includes(file);
    return {
      before,
      after,
      suppressions: loadSuppressions({ cwd: this.record.root }),
      isAnotherSessions: (files) => files.some((file) => others.has(file)) && !files.some(isOwn),
    };
  }

  #save(state: State): void {
    this.record.save("state.json", state);
    this.#readings.keepOnly([state.baseline, state.latest]);
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }
}

function isStop(entry: Entry | undefined): entry is Stop {
  return entry?.kind === "stop";
}
