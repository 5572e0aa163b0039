import type { BlockNode, IfNode, IndexNode, MemberNode, Node } from "@suss/syntax";
import { doubted } from "../clients/doubt.js";
import { noteHandedOver } from "../clients/handling.js";
import { sendPrepared } from "../clients/prepared.js";
import type { Frame } from "../frame.js";
import { Exhausted } from "../limits.js";
import { DEAD } from "../logic/path.js";
import { quote } from "../project/places.js";
import type { Run } from "../run.js";
import { addGap } from "../units/gaps.js";
import { closure, literal, text, unknown } from "../values/make.js";
import { allowAbsence } from "../values/marks.js";
import { Scope } from "../values/scope.js";
import { ALWAYS, asValue, guardOf, NEVER, negation } from "../values/tests.js";
import { isNull, truthOf } from "../values/truth.js";
import type { Val } from "../values/types.js";
import { evaluateAssign, lookUp } from "./assign.js";
import { evaluateCall } from "./call-site.js";
import { evaluateClass, evaluateDefine } from "./classes.js";
import { evaluateList, index, presentEntry } from "./collections.js";
import { evaluateType } from "./declared-types.js";
import { evaluateTry, raise } from "./errors.js";
import { branch, leave } from "./flow.js";
import { instanceOf } from "./instance-of.js";
import { breakable, evaluateEach, evaluateWhile } from "./loops.js";
import { getMember, superMember, unlessNull } from "./members.js";
import { importModule } from "./modules.js";
import { binary, evaluateLogical } from "./operators.js";
import { awaited } from "./promises.js";
import { evaluateRecord } from "./records.js";

export function evaluate(run: Run, node: Node): Val {
  if (run.path === DEAD) return run.nothing;
  if (++run.steps > run.stepLimit) throw new Exhausted("it takes too many steps");
  const { frame } = run;
  switch (node.type) {
    case "name":
      return lookUp(run, node.name);
    case "literal":
      return literal(node.value);
    case "member":
      return evaluateMember(run, node);
    case "call":
      return evaluateCall(run, node);
    case "assign":
      return evaluateAssign(run, node);
    case "block":
      return evaluateBlock(run, node);
    case "if":
      return evaluateIf(run, node);
    case "self":
    case "super":
      return frame.self;
    case "template":
      return text(run, evaluateAll(run, node.parts));
    case "regex":
      return { kind: "regex", source: node.source, flags: node.flags };
    case "list":
      return evaluateList(run, node.items);
    case "record":
      return evaluateRecord(run, node.entries);
    case "index":
      return evaluateIndex(run, node);
    case "function": {
      const fn = closure(run, node);
      (run.unit ? run.unit.closures : run.setUp.made)?.push(fn);
      return fn;
    }
    case "class":
      return evaluateClass(run, node);
    case "define":
      return evaluateDefine(run, node);
    case "import":
      return importModule(run, node.specifier, frame.module.file);
    case "type":
      return evaluateType(run, node);
    case "not":
      return asValue(run, negation(truthOf(run, evaluate(run, node.operand))));
    case "logical":
      return evaluateLogical(run, node);
    case "binary": {
      const left = evaluate(run, node.left);
      const right = evaluate(run, node.right);
      frame.at = node;
      return binary(run, node.operator, left, right);
    }
    case "isNull":
      return asValue(run, isNull(run, evaluate(run, node.operand)));
    case "instanceOf":
      return asValue(run, instanceOf(run, evaluate(run, node.operand), evaluate(run, node.class)));
    case "each":
      return evaluateEach(run, node);
    case "while":
      return evaluateWhile(run, node);
    case "try":
      return run.unit || run.guarded > 0 ? evaluateTry(run, node) : atStartUp(run, node, evaluateTry);
    case "return": {
      frame.returning = node.value?.type === "await" ? node.value.value : node.value;
      const given = node.value ? evaluate(run, node.value) : run.nothing;
      const value = run.unit?.pending && !frame.caller?.fn ? sendPrepared(run, given) : given;
      if (node.value?.type === "if" && frame.caller?.fn) noteHandedOver(run, value);
      frame.at = node;
      return leave(run, { type: "return", value, frame: node.outer ? homeOf(frame) : frame });
    }
    case "throw": {
      const error = node.value ? evaluateThrown(run, node.value) : (frame.caught ?? unknown(run));
      frame.at = node;
      return raise(run, error);
    }
    case "break":
    case "continue": {
      const value = node.value ? evaluate(run, node.value) : run.nothing;
      return leave(run, { type: node.type, label: node.label, value });
    }
    case "await":
      return awaited(run, evaluate(run, node.value));
    case "yield": {
      const value = node.value ? evaluate(run, node.value) : run.nothing;
      frame.yielded?.push({ value, path: run.path });
      return unknown(run);
    }
    case "intrinsic": {
      const args = evaluateAll(run, node.args);
      if (run.isDead) return run.nothing;
      frame.at = node;
      return run.semantics.intrinsics[node.name]?.({ name: node.name, args }) ?? run.nothing;
    }
    case "opaque":
      evaluateAll(run, node.children);
      frame.at = node;
      addGap(run, {
        type: "unfollowedCall",
        description: `Syntax that was not read (${node.label}): ${quote(frame.module, node)}`,
      });
      return unknown(run);
  }
}

export function inBlockScope<Result>(run: Run, body: () => Result): Result {
  const { frame } = run;
  const outer = frame.scope;
  frame.scope = new Scope(outer, false);
  const result = body();
  frame.scope = outer;
  return result;
}

function evaluateAll(run: Run, nodes: readonly Node[]): Val[] {
  return nodes.map((node) => evaluate(run, node));
}

function evaluateMember(run: Run, node: MemberNode): Val {
  if (node.object.type === "super") return superMember(run, node.name);
  const object = evaluate(run, node.object);
  // Reading a library's member can be an effect, as with an environment variable.
  if ((object.kind === "unknown" && object.access) || run.unit?.tracing) run.frame.at = node;
  if (!node.optional) return getMember(run, object, node.name);
  return unlessNull(run, object, (each) => getMember(run, each, node.name));
}

function evaluateIndex(run: Run, node: IndexNode): Val {
  const object = evaluate(run, node.object);
  const read = (each: Val): Val => {
    const key = evaluate(run, node.key);
    if (run.unit?.tracing) run.frame.at = node;
    if (run.semantics.missingKeysRaise) return presentEntry(run, each, key);
    const entry = index(run, each, key);
    // In `row[column.key]`, a table's columns include some that no field fills.
    if (node.key.type === "member" && node.key.name === "key") allowAbsence(run, entry);
    return entry;
  };
  return node.optional ? unlessNull(run, object, read) : read(object);
}

function evaluateBlock(run: Run, node: BlockNode): Val {
  return node.label === undefined ? statements(run, node) : evaluateLabelled(run, node);
}

function evaluateLabelled(run: Run, node: BlockNode): Val {
  return breakable(run, () => statements(run, node), node.label, false);
}

function statements(run: Run, { body, scoped }: BlockNode): Val {
  const { frame } = run;
  const outer = frame.scope;
  if (scoped) frame.scope = new Scope(outer, false);
  let value: Val = run.nothing;
  for (const statement of body) value = evaluate(run, statement);
  frame.scope = outer;
  return value;
}

function evaluateIf(run: Run, node: IfNode): Val {
  const { module } = run.frame;
  const { whenTrue, whenFalse } = node;
  const test = doubted(run, node, truthOf(run, evaluate(run, node.test)));
  if (test === ALWAYS || test === NEVER) {
    const arm = test === ALWAYS ? whenTrue : whenFalse;
    if (!arm) return run.nothing;
    return run.unit || run.guarded > 0 ? evaluate(run, arm) : atStartUp(run, arm, evaluate);
  }
  const guard = guardOf(test, () => node.text ?? quote(module, node.test));
  return branch(run, guard, () => evaluate(run, whenTrue), whenFalse && (() => evaluate(run, whenFalse)));
}

/**
 * A program that is in use does start. A check that seems certain to stop it was misread, most often because set-up
 * takes a complaint that may be added to a list for one that is.
 */
function atStartUp<Check extends Node>(run: Run, check: Check, body: (run: Run, node: Check) => Val): Val {
  const { path } = run;
  const mark = run.exits.length;
  const value = body(run, check);
  if (!run.isDead || run.exits.slice(mark).some(({ type }) => type !== "throw" && type !== "end")) return value;
  run.exits.length = mark;
  run.path = path;
  return run.nothing;
}

/** An error that is not built to the end has no status, so it is built whatever is left of the budget. */
function evaluateThrown(run: Run, node: Node): Val {
  const { frame, sideLimit } = run;
  run.sideLimit = Math.max(sideLimit, run.steps + 500);
  const error =
    frame.sideDepth > 1 ? run.inFrame(frame.with({ sideDepth: 1 }), () => evaluate(run, node)) : evaluate(run, node);
  run.sideLimit = sideLimit;
  return error;
}

/** The frame of the nearest enclosing function that has its own self. */
function homeOf(frame: Frame): Frame {
  let home = frame;
  while (home.fn && !home.fn.node.ownSelf && home.fn.frame.fn) home = home.fn.frame;
  return home;
}
