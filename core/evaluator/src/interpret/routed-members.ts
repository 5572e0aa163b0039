import type { Run } from "../run.js";
import { derive } from "../values/derive.js";
import { callWith, literal, native } from "../values/make.js";
import { identityOf } from "../values/refs.js";
import { askRoute, type Routed, routedValue, settled } from "../values/routed.js";
import type { Args, Unknown, Val } from "../values/types.js";
import { callValue } from "./calls.js";
import { knownItems } from "./collections.js";
import { getMember } from "./members.js";

const TESTS = /^(includes|match|(starts|ends)_?with)$|\?$/i;
const TO_LOWER = /^(lower|toLowerCase|downcase)$/;
/** The answer of a pattern that fits, whose groups differ from route to route. */
const MATCHED = "matched";

/** A test such as `path.startsWith("/admin")` splits the routes by its answer, and not by their whole path. */
export function memberOfRouted(run: Run, holder: Unknown, routed: Routed, name: string): Val {
  if (run.semantics.sameText?.includes(name)) return native(run, name, () => holder);
  if (TO_LOWER.test(name)) {
    const of: Routed["of"] = (unit) => routed.of(unit)?.toString().toLowerCase();
    return native(run, name, () => routedValue(run, { ...routed, name: `${routed.name}.${name}()`, of }));
  }
  if (!TESTS.test(name) || !run.unit?.questions) return getMember(run, settled(run, holder), name);
  const callOn = (fact: Val, call: Args): Val => callValue(run, getMember(run, fact, name), callWith(call, name, fact));
  return native(run, name, (call) => {
    const args = call.args.flatMap((arg) => knownItems(run, arg) ?? arg);
    const isOpenQuestion = routed.holes && args.some(isUnread);
    if (isOpenQuestion) return derive(run, holder, name, call.args, undefined);
    if (call.block || call.keywords || args.some(({ kind }) => kind !== "literal" && kind !== "regex"))
      return callOn(settled(run, holder), call);
    const answer = askRoute(run, routed, `${name} ${args.map(identityOf)}`, (fact) => {
      const result = callOn(fact, call);
      return result.kind === "literal" ? result.value : result.kind === "list" ? MATCHED : undefined;
    });
    if (answer === MATCHED) return callOn(settled(run, holder), call);
    return answer === undefined ? derive(run, holder, name, call.args, undefined) : literal(answer);
  });
}

function isUnread(value: Val): boolean {
  if (value.kind === "text") return typeof value.parts[0] === "object" && isUnread(value.parts[0]);
  return value.kind === "unknown" || value.kind === "choice";
}
