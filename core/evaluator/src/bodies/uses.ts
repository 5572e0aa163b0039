// Adds what other code does with a body to the summary of the call that it came from.
import type { GivenBody, ReliedField } from "@suss/behavioral-ir";
import type { RawCodeStructure } from "@suss/extractor";
import type { FoundCall } from "../clients/found-calls.js";
import { groupBy } from "../group-by.js";

/** A field that is relied on, the name of a top-level one that is tested, a body that is given to be sent, or the lack of any caller. */
export type Use = readonly [call: string, use: ReliedField | string | GivenBody | { readonly unusedIn: string }];

type Metadata = NonNullable<RawCodeStructure["metadata"]>;

const extended = new WeakMap<Metadata, { readonly key: string; readonly whole: Metadata }>();

export function withUses(calls: readonly FoundCall[], uses: ReadonlyMap<string, readonly Use[]>): RawCodeStructure[] {
  const isRest = ({ structure }: FoundCall): boolean => structure.identity.boundaryBinding?.semantics.name === "rest";
  const targetOf = ({ structure }: FoundCall): string => JSON.stringify(structure.identity.boundaryBinding);
  const used = calls.filter((call) => uses.has(call.body) && isRest(call));
  const counts = new Map(
    groupBy(used, ({ body }) => body).map((same) => [same[0]?.body, new Set(same.map(targetOf)).size]),
  );
  const choosers = ownersOfSeveralWrites(calls);
  return calls.map((call) => {
    const found = (isRest(call) && uses.get(call.body)) || [];
    const all = choosers.has(call.owner) ? found.filter(([, use]) => !isGiven(use)) : found;
    // Where one function calls several routes, a field may be meant for any of them.
    const own = counts.get(call.body) === 1 ? all : all.filter(([, field]) => typeof field === "string");
    return own.length > 0 ? extendCall(call.structure, own) : call.structure;
  });
}

/** Such a function may choose by its argument which request to send. */
function ownersOfSeveralWrites(calls: readonly FoundCall[]): Set<string> {
  const writes = calls.filter(
    ({ structure }) => Object(structure.identity.boundaryBinding?.semantics).method !== "GET",
  );
  const several = groupBy(writes, ({ owner }) => owner).filter(
    (same) => new Set(same.map(({ body }) => body)).size > 1,
  );
  return new Set(several.flat().map(({ owner }) => owner));
}

function isGiven(use: Use[1]): use is GivenBody {
  return typeof use !== "string" && "body" in use;
}

/** While the uses stay, so does the metadata's object, by which a caller can tell that it need not be written again. */
function extendCall(structure: RawCodeStructure, uses: readonly Use[]): RawCodeStructure {
  const { metadata } = structure;
  if (!metadata) return structure;
  const key = JSON.stringify(uses);
  const known = extended.get(metadata);
  const whole = known?.key === key ? known.whole : { ...metadata, http: extend(Object(metadata.http), uses) };
  extended.set(metadata, { key, whole });
  return { ...structure, metadata: whole };
}

function extend(http: { testedByCallers?: string[]; reliedOn?: ReliedField[] }, uses: readonly Use[]): object {
  const tested = new Set(http.testedByCallers);
  const relied = new Map<string, ReliedField>();
  const given = new Map<string, GivenBody>();
  let unusedIn: string | undefined;
  for (const use of [...(http.reliedOn ?? []), ...uses.map(([, each]) => each)]) {
    if (typeof use === "string") tested.add(use);
    else if ("unusedIn" in use) unusedIn = use.unusedIn;
    else if (isGiven(use)) keepFirst(given, use.body, use);
    else keepFirst(relied, [use.field, use.when], use);
  }
  return {
    ...http,
    ...(tested.size > 0 && { testedByCallers: [...tested].sort() }),
    ...(relied.size > 0 && { reliedOn: [...relied.values()] }),
    ...(unusedIn && { unusedIn }),
    ...(given.size > 0 && { givenBodies: [...given.values()] }),
  };
}

function keepFirst<Item>(items: Map<string, Item>, identity: object, item: Item): void {
  const key = JSON.stringify(identity);
  if (!items.has(key)) items.set(key, item);
}
