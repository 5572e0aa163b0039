import type { CallNode } from "@suss/syntax";
import type { Run } from "../run.js";
import { noteInvocation } from "../units/effects.js";
import { alternatives, narrow } from "../values/choice.js";
import { callWith, isNothing, stringOf, unknown } from "../values/make.js";
import type { Args, Unknown, Val } from "../values/types.js";
import { callValue } from "./calls.js";
import { entriesOf, index, knownItems } from "./collections.js";
import { evaluate } from "./evaluate.js";
import { split } from "./flow.js";
import { isBackgroundWork } from "./give-up.js";
import { getMember, superMember, unlessNull } from "./members.js";
import { callResult } from "./unknown-calls.js";

const MOST_UNREAD_RECEIVERS = 6;

/** `isHandedOver` says that the result goes straight to a function that is not read. */
export function evaluateCall(run: Run, node: CallNode, isHandedOver = false): Val {
  const { callee } = node;
  const invoke = (fn: Val, name: string, receiver: Val | undefined, given?: Omit<Args, "name">): Val => {
    if (node.optional && isNothing(fn)) return run.nothing;
    const isUnread = fn.kind === "unknown" && !run.library.describes(fn.access);
    const call = callWith(given ?? evaluateArguments(run, node, isUnread), name, receiver);
    if (run.isDead) return run.nothing;
    run.frame.at = node;
    if (run.frame.inFocus) noteInvocation(run, node, fn, call);
    return isHandedOver && isBackgroundWork(run, fn, call) ? callResult(run, call) : callValue(run, fn, call);
  };
  if (callee.type === "super") return invoke(superMember(run, undefined), "super", run.frame.self);
  if (callee.type !== "member" && callee.type !== "index") {
    return invoke(evaluate(run, callee), callee.type === "name" ? callee.name : "", undefined);
  }
  if (callee.type === "member" && callee.object.type === "super") {
    return invoke(superMember(run, callee.name), callee.name, run.frame.self);
  }
  const callOn = (holder: Val): Val => {
    const key = callee.type === "index" ? evaluate(run, callee.key) : undefined;
    const name = callee.type === "member" ? callee.name : (stringOf(key) ?? "");
    const methodOf = (each: Val): Val => (key ? index(run, each, key) : getMember(run, each, name));
    if (holder.kind !== "choice") return invoke(methodOf(holder), name, holder);
    const given = evaluateArguments(run, node);
    // Calling each of many values that were not read would tell nothing more than calling one.
    const options = alternatives(narrow(run, holder)).filter((each) => !isNothing(each));
    if (
      options.length > MOST_UNREAD_RECEIVERS &&
      options.every((each) => each.kind === "unknown" && !each.central && !each.type && !each.reply)
    ) {
      const first = options[0] as Unknown;
      const some = Object.assign(unknown(run), { access: first.access });
      return invoke(methodOf(some), name, some, given);
    }
    return split(run, holder, (each) => invoke(methodOf(each), name, each, given));
  };
  const holder = evaluate(run, callee.object);
  return callee.optional ? unlessNull(run, holder, callOn) : callOn(holder);
}

function evaluateArguments(run: Run, node: CallNode, isUnread = false): Omit<Args, "name"> {
  const args: Val[] = [];
  let keywords: Map<string, Val> | undefined;
  let open = false;
  for (const arg of node.args) {
    if (arg.type === "keyword") {
      keywords = (keywords ?? new Map()).set(arg.name, evaluate(run, arg.value));
    } else if (arg.type !== "spread") {
      args.push(isUnread && arg.type === "call" ? evaluateCall(run, arg, true) : evaluate(run, arg));
    } else if (arg.keywords) {
      const source = evaluate(run, arg.value);
      for (const [name, value] of entriesOf(run, source) ?? []) keywords = (keywords ?? new Map()).set(name, value);
      open ||= source.kind === "object" ? source.open : !isNothing(source);
    } else {
      const value = evaluate(run, arg.value);
      const source = run.semantics.iterate?.(value) ?? value;
      const items = knownItems(run, source);
      args.push(...(items ?? (source.kind === "list" ? source.items.map((item) => item.value) : [unknown(run)])));
      open ||= !items;
    }
  }
  const block = node.block && evaluate(run, node.block);
  return { args: args.map((arg) => narrow(run, arg)), keywords, block, open, constructs: node.constructs };
}
