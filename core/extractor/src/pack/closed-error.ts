import type { Row } from "./rows.js";

const OF_EVERY_ERROR = ["message", "stack", "cause", "constructor", "toString", "toJSON", "hasOwnProperty"];

/**
 * Says that the errors of a JavaScript class have only these members, and those that are set on them. An error handler
 * that asks for another library's `name`, `code` or flag then takes no branch for them.
 */
export function closedErrorRow(errorClass: string, members: readonly string[] = []): Row {
  const known = new Set([...OF_EVERY_ERROR, ...members]);
  return {
    type: "read",
    on: `${errorClass}().*`,
    run(error, name, context) {
      // One that was not seen being made has fields that nothing set.
      if (known.has(name) || !context.replyOf(error)) return undefined;
      return context.literal(name === "name" ? context.nameOf(error)?.replace("()", "") : undefined);
    },
  };
}
