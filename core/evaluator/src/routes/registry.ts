import type { Route, Step } from "@suss/extractor";
import type { Context } from "../library/context.js";
import type { Bdd } from "../logic/bdd.js";
import type { Origin } from "../project/origin.js";
import type { Speculation } from "../project/set-up-state.js";
import type { Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import { isNothing } from "../values/make.js";
import type { Site, Unknown, Val } from "../values/types.js";
import { findHandlerIn } from "../wrappers/find-wrapped.js";

export interface Router {
  /** It stands for something mounted whose routes were not read. */
  isUnread?: boolean;
  /** It holds the routes that a pack registers with no router. */
  isImplied?: boolean;
  readonly context: Context;
  readonly site: Site;
  readonly root: Speculation | undefined;
  readonly isApplication: boolean;
  /** It starts the path of each entry. */
  readonly prefix: Val | undefined;
  readonly entries: Entry[];
}

export interface Registration {
  /** The parts of its path below its router. */
  readonly path: readonly Val[];
  readonly site: Site;
  readonly root: Speculation | undefined;
  readonly origin: Origin;
  /** The condition that it is registered under. */
  readonly when: Bdd;
}

type Content = { readonly context: Context } & (
  | {
      readonly type: "route";
      readonly route: Route;
      readonly methods: Route["methods"];
      /** The framework that runs it, when its own pack is none. */
      readonly host?: Context;
    }
  | { readonly type: "use"; readonly step: Step; readonly hasPath: boolean }
  | {
      readonly type: "mount";
      readonly child: Router;
      readonly steps: readonly Step[];
      readonly isolated: boolean;
      readonly replacesPrefix?: boolean;
    }
);
export type Entry = Registration & Content;

/** A value through which one registers on a router, below a prefix. */
interface View {
  readonly router: Router;
  readonly prefix: readonly Val[];
  /** The path of the last route, for a call that gives none. */
  lastPath?: Val;
}

const views = new WeakMap<Val, View>();

export function makeRouter(
  run: Run,
  context: Context,
  value: Unknown,
  prefix: Val | undefined,
  isApplication: boolean,
): Val {
  const router = { context, site: run.site, root: run.setUp.root, isApplication, prefix, entries: [] };
  if (!run.unit) {
    run.setUp.routers.push(router);
    run.setUp.noteRouterUse(context.pack);
  }
  return attach(value, { router, prefix: prefix && !isNothing(prefix) ? [prefix] : [] });
}

export function makeScope(parent: View, value: Unknown, path: Val): Val {
  return attach(value, { router: parent.router, prefix: [...parent.prefix, path] });
}

export function viewOf(value: Val | undefined): View | undefined {
  return value && views.get(value.kind === "object" && value.base ? value.base : value);
}

export function register(run: Run, on: Val, path: Val | undefined, entry: Content): void {
  if (run.unit || run.isDead) return;
  run.setUp.noteRouterUse(entry.context.pack);
  const steps = entry.type === "use" ? [entry.step] : entry.type === "mount" ? entry.steps : entry.route.steps;
  if (entry.type === "route" && typeof steps !== "function")
    findHandlerIn(run, steps.findLast(({ catches }) => !catches)?.fn as Val | undefined);
  for (const { fn } of typeof steps === "function" ? [] : steps) run.setUp.noteStep(fn as Val | undefined);
  const place = { site: run.site, root: run.setUp.root, origin: run.origin, when: run.path.bdd };
  for (const each of alternatives(on)) {
    const view = viewOf(each);
    if (!view?.router.isImplied) run.setUp.sharedChanges++;
    view?.router.entries.push({ path: [...view.prefix, ...(path ? [path] : [])], ...entry, ...place });
  }
}

function attach(value: Unknown, view: View): Val {
  views.set(value, view);
  value.central = true;
  return value;
}
