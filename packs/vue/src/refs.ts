// https://vuejs.org/api/reactivity-core
import { type Call, linesOfCall, type PackContext, type Row, type Value } from "@suss/extractor";

/** A quoted path, or one that follows a base. */
const HAS_PATH = /["'`}]\/[\w-]/;

/** Only the refs that hold a URL are followed. Any other may have been changed by the template. */
export const refRows: Row[] = [{ type: "call", on: "vue.{computed,ref,shallowRef}", run: holdUrl }];

function holdUrl({ name, args: [given] }: Call, context: PackContext): Value | undefined {
  if (!given || (given.kind !== "function" && given.kind !== "text" && !context.string(given))) return undefined;
  if (!HAS_PATH.test(linesOfCall(context).join("\n"))) return undefined;
  const value = name === "computed" && given.kind === "function" ? context.call(given, { args: [] }) : given;
  const isText = value.kind === "text" || value.kind === "choice" || context.string(value) !== undefined;
  return isText ? context.record([["value", value]], true) : undefined;
}
