import type { RawCodeStructure } from "@suss/extractor";
import { groupBy } from "../group-by.js";
import { startsWithOwnWord } from "./open-paths.js";

export interface FoundCall {
  readonly structure: RawCodeStructure;
  /** Where the request is sent, and the function that owns it. */
  readonly sender: string;
  readonly owner: string;
  /** Names its response's body, for the code that reads it elsewhere. A request and its retry share one. */
  readonly body: string;
  /** The owner may be a wrapper, whose callers know more. */
  readonly isOpen: boolean;
  /** Its callers may say where it goes. */
  readonly handsOnUrl: boolean;
  /** The name under which other code would call the top-level function that it is in. */
  readonly definition?: string | undefined;
  /** The wrappers that it went through. */
  readonly through: readonly string[];
}

const ID = /\{\w+\}|(?<=\/)\d+(?=\/|$)/g;

/** Drops the summary of a wrapper when its callers have their own, and of a call that was read better elsewhere. */
export function mostInformed(found: readonly FoundCall[]): FoundCall[] {
  const calls = withoutBlindCallers(found);
  const callers = new Map<string, FoundCall[]>();
  for (const call of calls) {
    for (const place of call.through.map((owner) => `${call.sender} ${owner}`)) {
      if (!callers.has(place)) callers.set(place, []);
      callers.get(place)?.push(call);
    }
  }
  const resolved = new Set(calls.filter((call) => !isVague(call)).map(({ sender, owner }) => `${sender} ${owner}`));
  const wrappers = new Set(calls.flatMap(({ through }) => through));
  const isSpeltOut = spellingTest(calls);
  const distinct = new Map<string, FoundCall>();
  for (const call of calls) {
    const place = `${call.sender} ${call.owner}`;
    const isMadeByCaller = call.isOpen && callers.get(place)?.some((caller) => mayStandFor(caller, call));
    if (isMadeByCaller || (isVague(call) && resolved.has(place)) || isSpeltOut(call)) continue;
    // A second try that no caller was seen to get to.
    if (call.isOpen && wrappers.has(call.owner) && addressOf(call)?.method === null) continue;
    const key = keyOf(call);
    if (!distinct.has(key)) distinct.set(key, call);
  }
  return groupBy([...distinct.values()], patternOf).flatMap(withoutSamples);
}

/** Equal for the calls of one expression whose paths differ only in their ids. */
function patternOf(call: FoundCall): string {
  const { method, path } = addressOf(call) ?? {};
  const { origin, urlHelper } = Object(call.structure.metadata?.http);
  return path ? [call.body, origin, urlHelper, method, path.replace(ID, "{}")].join(" ") : keyOf(call);
}

/** A call with a parameter stands for those that were seen with sample data, or with another name for it. */
function withoutSamples(alike: readonly FoundCall[]): readonly FoundCall[] {
  const general = alike.find((call) => !/\/\d+(\/|$)/.test(addressOf(call)?.path ?? ""));
  return general ? [general] : alike;
}

/** A helper that sends to a setting, such as a webhook's URL, is one call that was not read, however many call it. */
function withoutBlindCallers(calls: readonly FoundCall[]): readonly FoundCall[] {
  const isUnread = (call: FoundCall): boolean => addressOf(call)?.path === null;
  const helpers = new Set(
    calls.filter((call) => !call.handsOnUrl && isUnread(call)).map(({ sender, owner }) => `${sender} ${owner}`),
  );
  return calls.filter(
    (call) => !(isUnread(call) && call.through.some((each) => helpers.has(`${call.sender} ${each}`))),
  );
}

/** Tells a call to `/{prefix}/notes` from a place that is also seen to call `/api/notes`. */
function spellingTest(calls: readonly FoundCall[]): (call: FoundCall) => boolean {
  const unreadStart = /^\/\{\w+\}(?=\/\w)/;
  const pathOf = (call: FoundCall): string => addressOf(call)?.path ?? "";
  return (call) => {
    if (!unreadStart.test(pathOf(call))) return false;
    const rest = pathOf(call).replace(unreadStart, "");
    return calls.some(
      (other) => other.body === call.body && pathOf(other).endsWith(rest) && /^\/\w.*\//.test(pathOf(other)),
    );
  };
}

const keys = new WeakMap<FoundCall, string>();

/** Equal for calls from one place to one target. */
function keyOf(call: FoundCall): string {
  const { identity, metadata } = call.structure;
  const key =
    keys.get(call) ??
    JSON.stringify([
      call.sender,
      call.owner,
      identity.boundaryBinding,
      metadata?.graphql,
      Object(metadata?.http).urlHelper,
    ]);
  keys.set(call, key);
  return key;
}

export function isVague(call: FoundCall): boolean {
  const address = addressOf(call);
  const http = call.structure.metadata?.http as { origin?: string } | undefined;
  return address !== undefined && (address.path === null || address.method === null || http?.origin === "?");
}

/** A wrapper may pick among paths of its own, and one that no caller is seen to pick must not go unlisted. */
function mayStandFor(caller: FoundCall, wrapper: FoundCall): boolean {
  const [given, own] = [addressOf(caller)?.path, addressOf(wrapper)?.path];
  if (!given || !own || !startsWithOwnWord(own)) return true;
  const pieces = own.split(/\{\w+\}|\([^)]*\)/).flatMap((piece) => piece.match(/[^/]+/g) ?? []);
  return pieces.every((piece) => given.includes(piece));
}

function addressOf({ structure }: FoundCall): { method: string | null; path: string | null } | undefined {
  const semantics = structure.identity.boundaryBinding?.semantics;
  return semantics?.name === "rest" ? semantics : undefined;
}
