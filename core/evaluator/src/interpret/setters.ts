// Functions that run in the place of an assignment to a member.
import { ValueMap } from "@suss/syntax";
import type { Run } from "../run.js";
import type { Val } from "../values/types.js";
import { ancestorsOf, findMember } from "./ancestry.js";
import { classOf } from "./declared-types.js";

const ofRecords = new ValueMap<ReadonlyMap<string, Val>>();

/** The member under which a class keeps a setter. */
export function setterName(name: string): string {
  return `%set ${name}`;
}

export function addSetter(record: Val, name: string, setter: Val): void {
  ofRecords.set(record, new Map(ofRecords.get(record)).set(name, setter));
}

export function findSetter(run: Run, holder: Val, name: string): Val | undefined {
  if (holder.kind === "class") return holder.fields?.get(setterName(name))?.value;
  const mayBeInstance = holder.kind === "object" || (holder.kind === "unknown" && holder.type && run.unit);
  const cls = mayBeInstance ? classOf(holder) : undefined;
  return cls ? findMember(run, ancestorsOf(cls), setterName(name))?.value : ofRecords.get(holder)?.get(name);
}
