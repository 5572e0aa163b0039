import type { CallNode, IndexNode, MemberNode } from "@suss/syntax";
import { noteDoing } from "../clients/handling.js";
import type { Run } from "../run.js";
import { noteInvocation } from "../units/effects.js";
import { alternatives, narrow } from "../values/choice.js";
import { callWith, isNothing, stringOf, unknown } from "../values/make.js";
import type { Args, Unknown, Val } from "../values/types.js";
import { callValue } from "./calls.js";
import { columnsOf, index, knownItems } from "./collections.js";
import { callAndContinue, continuationOf } from "./continuations.js";
import { classOf } from "./declared-types.js";
import { evaluate } from "./evaluate.js";
import { split } from "./flow.js";
import { isBackgroundWork, onlyLogs } from "./give-up.js";
import { getMember, superMember, unlessNull } from "./members.js";
import { entriesOf } from "./records.js";
import { callResult } from "./unknown-calls.js";

const MOST_UNREAD_RECEIVERS = 3;

/** `isHandedOver` says that the result goes straight to a function that is not read. */
export function evaluateCall(run: Run, node: CallNode, isHandedOver = false): Val {
  const { callee } = node;
  // Syntax that an adapter lowers to a call, such as markup.
  if (callee.type === "intrinsic" && callee.args.length === 0 && run.unit?.ignores?.(node)) return unknown(run);
  if (callee.type === "super") return invoke(run, node, superMember(run, undefined), "super", run.frame.self);
  if (callee.type !== "member" && callee.type !== "index") {
    const name = callee.type === "name" ? callee.name : "";
    return invoke(run, node, evaluate(run, callee), name, undefined, isHandedOver);
  }
  if (callee.type === "member" && callee.object.type === "super")
    return invoke(run, node, superMember(run, callee.name), callee.name, run.frame.self);
  const holder = evaluate(run, callee.object);
  if (callee.type === "index" || callee.optional || holder.kind === "choice")
    return callOnAny(run, node, callee, holder, isHandedOver);
  return invoke(run, node, getMember(run, holder, callee.name), callee.name, holder, isHandedOver);
}

function callOnAny(run: Run, node: CallNode, callee: MemberNode | IndexNode, given: Val, isHandedOver: boolean): Val {
  const callOn = (holder: Val): Val => {
    const key = callee.type === "index" ? evaluate(run, callee.key) : undefined;
    const name = callee.type === "member" ? callee.name : (stringOf(key) ?? "");
    const args = holder.kind === "choice" ? evaluateArguments(run, node, name, undefined) : undefined;
    const call = (each: Val): Val => {
      const method = key ? index(run, each, key) : getMember(run, each, name);
      return invoke(run, node, method, name, each, isHandedOver, args);
    };
    if (holder.kind !== "choice") return call(holder);
    // Calling each of many values that were not read would tell nothing more than calling one.
    const options = alternatives(narrow(run, holder)).filter((each) => !isNothing(each));
    const isUnread = (each: Val): boolean => each.kind === "unknown" && !each.central && !each.reply && !classOf(each);
    // Code that picks a class at run time knows more than it shows about which ones can get here.
    const isPickedClass = new Set(options.filter(({ kind }) => kind === "class")).size > 1;
    if (options.length <= MOST_UNREAD_RECEIVERS && !isPickedClass) return split(run, holder, call);
    if (!options.every(isUnread)) return asGuess(run, args as Args, () => split(run, holder, call));
    return call(Object.assign(unknown(run), { access: (options[0] as Unknown).access }));
  };
  return callee.optional ? unlessNull(run, given, callOn) : callOn(given);
}

/** Calls each of many receivers with arguments that are meant for one of them. */
function asGuess({ unit }: Run, { args, keywords }: Args, body: () => Val): Val {
  if (!unit) return body();
  const outer = unit.guessedFields;
  const records = args.flatMap(alternatives).filter((each) => each.kind === "object");
  unit.guessedFields = [...outer, ...(keywords?.keys() ?? []), ...records.flatMap(({ fields }) => [...fields.keys()])];
  try {
    return body();
  } finally {
    unit.guessedFields = outer;
  }
}

function invoke(
  run: Run,
  node: CallNode,
  fn: Val,
  name: string,
  receiver: Val | undefined,
  isHandedOver = false,
  given?: Args,
): Val {
  if (node.optional && isNothing(fn)) return run.nothing;
  const isUnread = fn.kind === "unknown" && !run.library.describes(fn.access);
  // In `new errors.NotFound()`, the function works on a new object and not on its holder.
  const self = node.constructs && fn.kind === "function" ? undefined : receiver;
  const call = given ? callWith(given, name, self) : evaluateArguments(run, node, name, self, isUnread);
  if (run.isDead) return run.nothing;
  run.frame.at = node;
  if (run.frame.inFocus) noteInvocation(run, node, fn, call);
  const isSpared = (isHandedOver && isBackgroundWork(run, fn, call)) || onlyLogs(run, node, fn, call);
  if (isSpared) return callResult(run, call);
  // A built-in such as `print` leaves no effect, and may be all that is done about a failure.
  const isStatement = fn.kind === "native" && !receiver && call.args.length > 0 && run.unit?.pending;
  const { path } = run;
  const continuation = run.frame.inFocus ? continuationOf(run, fn, call) : undefined;
  const result = continuation ? callAndContinue(run, fn, call, continuation) : callValue(run, fn, call);
  if (isStatement && isNothing(result)) noteDoing(run, path);
  return result;
}

function evaluateArguments(run: Run, node: CallNode, name: string, receiver: Val | undefined, isUnread = false): Args {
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
      for (const [key, value] of entriesOf(run, source) ?? []) keywords = (keywords ?? new Map()).set(key, value);
      open ||= source.kind === "object" ? source.open : !isNothing(source);
    } else {
      const value = evaluate(run, arg.value);
      const source = run.semantics.iterate?.(value) ?? value;
      const items = knownItems(run, source) ?? columnsOf(run, source);
      args.push(...(items ?? (source.kind === "list" ? source.items.map((item) => item.value) : [unknown(run)])));
      open ||= !items;
    }
  }
  const block = node.block && evaluate(run, node.block);
  for (let at = 0; at < args.length; at++) args[at] = narrow(run, args[at] as Val);
  return { name, receiver, args, callee: undefined, keywords, block, open, constructs: node.constructs };
}
