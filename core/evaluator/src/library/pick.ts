import type { Call } from "@suss/syntax";
import { getMember, ownField, unknownMember } from "../interpret/members.js";
import type { Run } from "../run.js";
import { mapChoice, narrow } from "../values/choice.js";
import { isNothing, literal, unknown } from "../values/make.js";
import type { Val } from "../values/types.js";

/** The first of a pick's alternatives that the call has. */
export function pick(run: Run, call: Call<Val>, selector: string | undefined): Val | undefined {
  for (const alternative of selector?.split("|") ?? []) {
    const [start = "", ...fields] = alternative.split(".");
    const value = fields.reduce((holder, field) => holder && fieldOf(run, holder, field), startOf(call, start));
    const narrowed = value && narrow(run, value);
    if (!isNothing(narrowed)) return narrowed;
  }
  return undefined;
}

function startOf(call: Call<Val>, start: string): Val | undefined {
  if (start === "$receiver") return call.receiver;
  if (start === "$block") return call.block;
  if (start === "$name") return literal(call.name);
  return /^-?\d+$/.test(start) ? call.args.at(Number(start)) : call.keywords?.get(start);
}

function fieldOf(run: Run, holder: Val, name: string): Val | undefined {
  return mapChoice(run, narrow(run, holder), (each) => {
    // A response may be given as the options of another.
    if (each.kind === "unknown" && each.reply) return getMember(run, each, name);
    const isOpen = each.kind === "unknown" || (each.kind === "object" && each.open);
    const own =
      ownField(run, each, name) ?? (each.kind === "object" && each.base ? ownField(run, each.base, name) : undefined);
    if (!isOpen) return own ?? run.nothing;
    if (own?.kind !== "choice") return own ?? unknownMember(run, each, name);
    // Where the field was not set, what was spread into the record may have set it.
    return mapChoice(run, own, (one) => (isNothing(one) ? unknown(run) : one));
  });
}
