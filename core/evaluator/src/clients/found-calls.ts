import type { RawCodeStructure } from "@suss/extractor";

export interface FoundCall {
  readonly structure: RawCodeStructure;
  /** Where the request is sent, and the function that owns it. */
  readonly sender: string;
  readonly owner: string;
  /** Names its response's body, for the code that reads it elsewhere. A request and its retry share one. */
  readonly body: string;
  /** The owner may be a wrapper, whose callers know more. */
  readonly isOpen: boolean;
  /** The wrappers that it went through. */
  readonly through: readonly string[];
}

/** Drops the summary of a wrapper when its callers have their own, and of a call that was read better elsewhere. */
export function mostInformed(calls: readonly FoundCall[]): FoundCall[] {
  const passedThrough = new Set(calls.flatMap(({ sender, through }) => through.map((owner) => `${sender} ${owner}`)));
  const resolved = new Set(calls.filter((call) => !isVague(call)).map(({ sender, owner }) => `${sender} ${owner}`));
  const wrappers = new Set(calls.flatMap(({ through }) => through));
  const distinct = new Map<string, FoundCall>();
  for (const call of calls) {
    const place = `${call.sender} ${call.owner}`;
    if ((call.isOpen && passedThrough.has(place)) || (isVague(call) && resolved.has(place))) continue;
    // A second try that no caller was seen to get to.
    if (call.isOpen && wrappers.has(call.owner) && lacksMethod(call)) continue;
    const key = keyOf(call);
    if (!distinct.has(key)) distinct.set(key, call);
  }
  return [...distinct.values()];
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

export function isVague({ structure }: FoundCall): boolean {
  const semantics = structure.identity.boundaryBinding?.semantics;
  const http = structure.metadata?.http as { origin?: string } | undefined;
  return semantics?.name === "rest" && (semantics.path === null || semantics.method === null || http?.origin === "?");
}

function lacksMethod({ structure }: FoundCall): boolean {
  const semantics = structure.identity.boundaryBinding?.semantics;
  return semantics?.name === "rest" && semantics.method === null;
}
