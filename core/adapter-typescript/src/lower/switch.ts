import type { Node } from "@suss/syntax";
import { Kind, type TS, ts, unwrap } from "./compiler.js";
import { lowerExpression } from "./expressions.js";
import * as make from "./nodes.js";
import { lowerEquality } from "./operators.js";
import { helperName, type Source, spanOf, textOf } from "./source.js";
import { lowerStatements } from "./statements.js";

interface Arm {
  readonly cases: TS.Expression[];
  readonly isDefault: boolean;
  /** Its own statements, then those of the arms that it falls into. */
  readonly body: Node[];
}

/** A chain of `if`s inside a labelled block, which `break` leaves. */
export function lowerSwitch(node: TS.SwitchStatement, source: Source): Node {
  const at = spanOf(node, source);
  const label = helperName(node);
  const subject = lowerExpression(node.expression, source);
  // Testing a variable or a field directly lets each arm narrow it.
  const direct = isPlainRead(unwrap(node.expression));
  const tested = direct ? subject : make.name(subject, label);
  const subjectText = textOf(node.expression, source);
  const arms = armsOf(node, { ...source, switchLabel: label });

  const fallback = arms.find((arm) => arm.isDefault);
  let chain = fallback && make.block(at, fallback.body);
  for (const { cases, body } of arms.filter((arm) => !arm.isDefault).reverse()) {
    const tests = cases.map((value) => lowerEquality(spanOf(value, source), tested, lowerExpression(value, source)));
    const test = tests.reduce((left, right) => make.logical(left, "or", left, right));
    const texts = cases.map((value) => (subjectText === "true" ? "" : `${subjectText} === `) + textOf(value, source));
    chain = make.branch(test, test, make.block(at, body), chain, texts.join(" || "));
  }
  const setUp = direct ? [] : [make.declare(subject, label, subject)];
  return make.block(at, chain ? [...setUp, chain] : setUp, true, label);
}

function armsOf(node: TS.SwitchStatement, source: Source): Arm[] {
  const arms: Arm[] = [];
  for (const clause of node.caseBlock.clauses.toReversed()) {
    const cases = ts.isCaseClause(clause) ? [clause.expression] : [];
    const next = clause.statements.length === 0 ? arms.pop() : arms.at(-1);
    const isDefault = ts.isDefaultClause(clause);
    if (next && clause.statements.length === 0) {
      arms.push({ cases: [...cases, ...next.cases], isDefault: isDefault || next.isDefault, body: next.body });
      continue;
    }
    const following = next && !endsInJump(clause.statements) ? next.body : [];
    arms.push({ cases, isDefault, body: [...lowerStatements(clause.statements, source), ...following] });
  }
  return arms.reverse();
}

function endsInJump(statements: readonly TS.Statement[]): boolean {
  const last = statements.at(-1);
  if (!last) return false;
  if (ts.isBlock(last)) return endsInJump(last.statements);
  return ts.isBreakOrContinueStatement(last) || ts.isReturnStatement(last) || ts.isThrowStatement(last);
}

function isPlainRead(node: TS.Expression): boolean {
  if (ts.isPropertyAccessExpression(node) || ts.isTypeOfExpression(node)) return isPlainRead(unwrap(node.expression));
  return node.kind === Kind.Identifier || node.kind === Kind.ThisKeyword || node.kind === Kind.TrueKeyword;
}
