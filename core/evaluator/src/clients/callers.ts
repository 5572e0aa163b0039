// A function that returns a body without looking at the status leaves the verdict to its callers. So those are
// explored too, and the fields that they test are added to the function's own summary.
import type { RawCodeStructure } from "@suss/extractor";
import { wasTested } from "../values/facts.js";
import type { Unknown } from "../values/types.js";
import type { Watched } from "./response.js";

/** A field of a returned body that a caller tests. `call` names the request and the function that returns its body. */
export type TestedField = readonly [call: string, field: string];

export function fieldsTested({ reads, body }: Watched): string[] {
  // A default for a field is no verdict on the response.
  const isTested = (field: Unknown): boolean => field.parent === body && wasTested(field) && !field.fallback;
  return reads.flatMap(({ member }) => (isTested(member) && member.key) || []);
}

type Metadata = NonNullable<RawCodeStructure["metadata"]>;

const extended = new WeakMap<Metadata, Metadata>();

/** While the fields stay, so does the metadata's object, by which a caller can tell that it need not be written again. */
export function withTestedFields(structure: RawCodeStructure, tested: readonly TestedField[] = []): RawCodeStructure {
  const { metadata } = structure;
  if (!metadata || tested.length === 0) return structure;
  const byReceivers: string[] = Object(metadata.http).testedByCallers ?? [];
  const testedByCallers = [...new Set([...byReceivers, ...tested.map(([, field]) => field)])].sort();
  const known = extended.get(metadata);
  const isSame = known && String(Object(known.http).testedByCallers) === String(testedByCallers);
  const whole = isSame ? known : { ...metadata, http: { ...Object(metadata.http), testedByCallers } };
  extended.set(metadata, whole);
  return { ...structure, metadata: whole };
}
