import type { Node, Span } from "@suss/syntax";
import { lowerArguments } from "./calls.js";
import type { Context, Rules } from "./context.js";
import { childrenOf, declare, fieldText, intrinsic, literal, type Syntax, send, sequence, spanOf } from "./nodes.js";
import { operation } from "./operators.js";

const BODIES = new Set(["body_statement", "block_body", "program"]);

export const assignmentRules: Rules = {
  assignment(syntax, context) {
    const left = syntax.childForFieldName("left");
    if (!left) return context.field(syntax, "right");
    if (left.type === "identifier" && !context.isLocal(left.text, left.startIndex)) {
      if (BODIES.has(syntax.parent?.type ?? "")) context.bind(spanOf(left), left.text);
      else context.mention(spanOf(left), left.text);
    }
    return assign(spanOf(syntax), left, context.field(syntax, "right"), context);
  },
  operator_assignment: compound,
};

export function assign(at: Span, left: Syntax, value: Node, context: Context): Node {
  switch (left.type) {
    case "identifier": {
      const target = context.mention(spanOf(left), left.text);
      const captured = context.isCaptured(left.text, left.startIndex);
      return captured ? { type: "assign", ...at, target, value } : declare(at, target, value);
    }
    case "constant":
    case "scope_resolution":
      return intrinsic(at, "setConstant", literal(at, left.text), value);
    case "left_assignment_list":
    case "destructured_left_assignment":
      return destructure(at, childrenOf(left), value, context);
    case "call": {
      const call = send(at, context.field(left, "receiver"), `${fieldText(left, "method")}=`, [value]);
      if (fieldText(left, "operator") !== "&." || call.callee.type !== "member") return call;
      return { ...call, callee: { ...call.callee, optional: true }, optional: true };
    }
    case "element_reference": {
      const { args } = lowerArguments(childrenOf(left).slice(1), context);
      return send(at, context.field(left, "object"), "[]=", [...args, value]);
    }
    default: {
      const target = context.lower(left);
      if (target.type === "member") return { type: "assign", ...at, target, value };
      return { type: "opaque", ...at, label: "assignment", children: [value] };
    }
  }
}

function destructure(at: Span, targets: readonly Syntax[], value: Node, context: Context): Node {
  const slots = targets.map((target) => ({
    target,
    held: context.helper(at),
    rest: target.type === "rest_assignment",
  }));
  const items = slots.map(({ held, rest }) => ({ target: held, rest }));
  const steps = slots.flatMap(({ target, held, rest }) => {
    const place = rest ? childrenOf(target)[0] : target;
    return place ? [assign(at, place, held, context)] : [];
  });
  return sequence(at, [declare(at, { type: "listPattern", ...at, items }, intrinsic(at, "splat", value)), ...steps]);
}

function compound(syntax: Syntax, context: Context): Node {
  const at = spanOf(syntax);
  const left = syntax.childForFieldName("left");
  if (!left) return context.field(syntax, "right");
  if (left.type === "identifier") context.mention(spanOf(left), left.text);

  const operator = fieldText(syntax, "operator").slice(0, -1);
  const right = context.field(syntax, "right");
  if (left.type === "constant") return assign(at, left, right, context);
  const current = context.lower(left);
  if (operator !== "||" && operator !== "&&") return assign(at, left, operation(at, operator, current, right), context);
  return operation(
    at,
    operator,
    current,
    context.once(right, (held) => sequence(at, [assign(at, left, held, context), held])),
  );
}
