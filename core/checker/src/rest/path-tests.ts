import type { Predicate, ValueRef } from "@suss/behavioral-ir";

const PATH_FIELD = /^(url|originalUrl|path|pathname|path_info|fullpath|endpoint)$/;
const PATH_IN_TEXT = /\breq(uest)?\.(url|originalUrl|path|endpoint)\b/;

/** Whether a condition asks which path was requested. */
export function testsPath(predicate: Predicate): boolean {
  switch (predicate.type) {
    case "negation":
      return testsPath(predicate.operand);
    case "compound":
      return predicate.operands.some(testsPath);
    case "comparison":
      return isPath(predicate.left) || isPath(predicate.right);
    case "call":
      return predicate.args.some(isPath);
    case "opaque":
      return PATH_IN_TEXT.test(predicate.sourceText);
    default:
      return isPath(predicate.subject);
  }
}

function isPath(value: ValueRef): boolean {
  if (value.type === "derived") return isPath(value.from);
  if (value.type === "unresolved") return PATH_IN_TEXT.test(value.sourceText);
  return value.type === "input" && PATH_FIELD.test(value.path[0] ?? "");
}
