import { STATUS_CODES } from "node:http";
import type { PackContext, Value } from "@suss/extractor";

const BY_NAME = new Map([
  ...Object.entries(STATUS_CODES).map(
    ([code, text = ""]) => [text.toLowerCase().replace(/\W/g, "_"), Number(code)] as const,
  ),
  ["payload_too_large", 413],
  ["content_too_large", 413],
  ["request_entity_too_large", 413],
  ["unprocessable_entity", 422],
  ["unprocessable_content", 422],
]);

/** A status written as a symbol, a number or a string that starts with one. */
export function statusOf(written: Value, context: PackContext): Value {
  return context.split(written, (one) => {
    const text = context.string(one);
    if (text === undefined) return context.isNothing(one) ? context.literal(200) : one;
    const code = BY_NAME.get(text) ?? Number.parseInt(text, 10);
    return Number.isNaN(code) ? context.unknown() : context.literal(code);
  });
}

export function statusTable(context: PackContext): Value {
  return context.record([...BY_NAME].map(([name, code]) => [name, context.literal(code)]));
}
