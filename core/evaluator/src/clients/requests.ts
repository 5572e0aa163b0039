// A request belongs to the function that knows its URL and looks at its response. That may be several calls above
// the one that sends it, so each request waits until that function ends.

import type { Request } from "@suss/extractor";
import type { Span } from "@suss/syntax";
import type { Carrier } from "../bodies/carriers.js";
import { declaredFieldsOf, sourceOfBody } from "../bodies/intakes.js";
import type { SchemaCheck } from "../bodies/schemas.js";
import type { Frame } from "../frame.js";
import { split } from "../interpret/flow.js";
import type { Context } from "../library/context.js";
import { LIMITS } from "../limits.js";
import type { Path } from "../logic/path.js";
import { calleeText, siteKey } from "../project/places.js";
import { spellingsOf } from "../routes/paths.js";
import type { Run } from "../run.js";
import { noteInteraction } from "../units/effects.js";
import type { UnitState } from "../units/state.js";
import { alternatives, narrow } from "../values/choice.js";
import { isNothing, stringOf, unknown } from "../values/make.js";
import type { Site, Val } from "../values/types.js";
import { noReactions, type Reactions } from "./handling.js";
import { type Posted, postedOperations } from "./operations.js";
import { ownersOf, stackOf } from "./owners.js";
import { type Watched, watchResponse } from "./response.js";
import { type Sends, sendsOf } from "./sends.js";
import { isInput, type Target, targetsOf } from "./url.js";

export type Addressed = Target & { readonly method: string | null };

export interface Sent {
  readonly request: Request;
  readonly context: Context;
  readonly name: string;
  readonly site: Site;
  /** The call in the outermost function that led to it. */
  readonly firstCall: Span | undefined;
  /** The same in the function that wrote the URL. */
  readonly ownCall: Span | undefined;
  readonly path: Path;

  readonly targets: readonly Addressed[];
  readonly sends: Sends;
  /** What its body is made from. */
  readonly source: Val | undefined;
  readonly posted: Posted;
  readonly watched: Watched;
  readonly reactions: Reactions;
  /** How many effects the unit had before it. */
  readonly effectsBefore: number;
  readonly stepsBefore: number;
  /** It is sent in a loop, whose next round may be the answer to a failure. */
  repeats: boolean;
  owner: Frame;
  /** The functions that only passed it along. */
  readonly through: Frame[];
  wasReturned: boolean;
  /** Where its body is left for other code. */
  readonly carriers: Carrier[];
  readonly schemaChecks: SchemaCheck[];
}

export function sendRequest(run: Run, context: Context, given: Request): Val {
  const { unit, site, frame, path } = run;
  if (unit?.tracing) return unknown(run);
  // The values that seemed to rule a request out may be in it too.
  const request = unit?.doubt?.isActive ? { ...given, urlUnread: true } : given;
  const name = responseName(unit, calleeText(site.module, frame.at ?? site) || context.pack.name);
  const asText = (value: Val): Val =>
    context.split(value, (each) =>
      each.kind === "object" && each.cls
        ? context.callMethod(each, "toString")
        : (run.semantics.objectToText?.(each) ?? each),
    );
  const url = throughUnreadBuilder(run, asText(request.url as Val));
  const targets = addressesOf(
    run,
    unit?.unreadMethod ?? (request.method as Val | undefined),
    url,
    request.baseUrl && asText(request.baseUrl as Val),
  );
  const pending = unit?.pending;
  if (!unit) run.setUp.noteRequest();
  if (unit && !pending) {
    const method = targets[0]?.method ?? null;
    const semantics = request.semantics ?? { name: "rest" as const, method, path: targets[0]?.path ?? null };
    noteInteraction(run, context, { transport: "http", semantics }, { class: "service-call", method: method ?? "*" });
  }
  const watched = watchResponse(run, name, request.response);
  if (unit && pending) {
    const posted = postedOperations(run, context, request);
    const [owner = frame, ...through] = ownersOf(frame, url, [...posted.documents, ...(unit.urlKeys ?? [])], targets);
    unit.hasSent = true;
    const source = request.body && !request.urlUnread ? sourceOfBody(run, request.body as Val) : undefined;
    const declaredFields = source && declaredFieldsOf(run, source);
    const sends = { ...sendsOf(run, request, targets), ...(declaredFields && { declaredFields }) };
    // A loop over items that are partly known comes by more than once.
    const earlier = pending.filter(
      (other) => other.owner === owner && other.ownCall === owner.at && siteKey(other.site) === siteKey(site),
    );
    for (const other of earlier) other.repeats = true;
    if (earlier.length === 0) run.stepLimit = Math.min(run.stepLimit + LIMITS.searchSteps, LIMITS.unitSteps);
    pending.push({
      request,
      context,
      name,
      site,
      firstCall: stackOf(frame).at(-1)?.at,
      path,
      targets,
      sends,
      source,
      posted,
      watched,
      reactions: noReactions(),
      effectsBefore: unit.effects.length,
      stepsBefore: run.steps,
      repeats: run.repeats > 0 || earlier.length > 0,
      ownCall: owner.at,
      owner,
      through,
      wasReturned: false,
      carriers: [],
      schemaChecks: [],
    });
  }
  return watched.result;
}

/** What these are given is a part of their receiver, and not of their result. */
const TEXT_METHOD = /^(replace(All)?|g?sub|split|[lr]?strip|(remove|delete_)(pre|suf)fix)$/;

/** A function that was not read, and is given a path, is taken to put a base before it and perhaps a query after it. */
function throughUnreadBuilder(run: Run, url: Val): Val {
  const [start, ...after] = url.kind === "text" ? url.parts : [url];
  const call = typeof start === "object" && start.kind === "unknown" ? start.madeBy : undefined;
  if (after.length > 0 && !(typeof after[0] === "string" && after[0].startsWith("?"))) return url;
  const given = call && !TEXT_METHOD.test(call.name) ? call.args[0] : undefined;
  const isPath =
    given && (given.kind === "literal" || given.kind === "text") && /^\/[\w-]/.test(spellingsOf(given)[0] ?? "");
  if (!isPath) return url;
  const parts = given.kind === "text" ? given.parts : [String(given.value)];
  return { kind: "text", parts: [unknown(run), ...parts, "?", unknown(run)] };
}

const namesInUse = new WeakMap<UnitState, Map<string, number>>();

/** A later call to the same function is numbered, so that a condition says whose status it tests. */
function responseName(unit: UnitState | undefined, callee: string): string {
  if (!unit) return callee;
  const uses = namesInUse.get(unit) ?? new Map<string, number>();
  const use = (uses.get(callee) ?? 0) + 1;
  namesInUse.set(unit, uses.set(callee, use));
  return use === 1 ? callee : `${callee}#${use}`;
}

/** One test often picks both the method and the URL, so the URL is read on each method's own path. */
function addressesOf(run: Run, method: Val | undefined, url: Val, baseUrl: Val | undefined): Addressed[] {
  const found = new Map<string, Addressed>();
  split(run, method ?? run.nothing, (each) => {
    const name = isNothing(each) ? "GET" : (stringOf(each)?.toUpperCase() ?? null);
    for (const target of targetsOf(run, settled(run, url), baseUrl)) {
      found.set(`${name} ${target.origin} ${target.path ?? target.helper}`, { ...target, method: name });
    }
    return undefined;
  });
  const all = [...found.values()];
  const [unread, named] = [all.filter((each) => each.method === null), all.filter((each) => each.method !== null)];
  // GET may be only the default for a method that was not read, as may any method beside one that the caller gives.
  const isDefault = named.some((each) => each.method === "GET") || alternatives(method ?? run.nothing).some(isInput);
  return unread.length > 0 && (isDefault || named.length === 0) ? unread : named;
}

/** Drops the alternatives that the current path rules out, also inside a template. */
function settled(run: Run, given: Val): Val {
  const value = narrow(run, given);
  if (value.kind !== "text") return value;
  return { kind: "text", parts: value.parts.map((part) => (typeof part === "string" ? part : narrow(run, part))) };
}
