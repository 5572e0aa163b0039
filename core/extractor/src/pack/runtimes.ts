// Helpers for the packs that describe where code runs.
import type { Interaction, Metadata } from "@suss/behavioral-ir";
import type { Value } from "@suss/syntax";
import type { PackContext } from "./context.js";
import type { Row } from "./rows.js";

/** A row for calls that run their first argument later. The second, if any, is the delay. */
export function scheduleRow(on: string): Row {
  return {
    type: "call",
    on,
    run({ name: via, args: [callback, delay] }, context) {
      const binding = { transport: "in-process", semantics: { name: "function-call" } } as const;
      context.effect(binding, {
        class: "schedule",
        via,
        hasDelay: delay !== undefined,
        callbackRef: referenceTo(callback, context),
      });
      return undefined;
    },
  };
}

function referenceTo(
  callback: Value | undefined,
  context: PackContext,
): Extract<Interaction, { class: "schedule" }>["callbackRef"] {
  const name = context.nameOf(callback);
  if (callback?.kind !== "function") return { type: "opaque", reason: "it is not a function of the project" };
  return name ? { type: "identifier", name } : { type: "literal" };
}

export interface Deployed {
  /** The handler's file. */
  entry: string;
  manifest: string;
  variables: readonly string[];
  /** Tells whether a library that the code imports may read a variable. */
  readBy?(library: string, variable: string): boolean;
  /** Matches a line of source that sets variables, as loading a file of them does. */
  sets?: RegExp;
}

/** A comment, or the field of a declared type. */
const NOT_A_READ =
  /^\s*(\/\/|\/?\*|#|(readonly\s+)?\w+\??:\s*(string|number|boolean|[A-Z]\w*[a-z]\w*(<.*>)?)(\s*\|\s*\w+)*;?\s*(\/\/.*)?$)/;

/**
 * The `codeScope` of a deployed handler. A variable counts as read wherever a loaded file names it, since the code
 * that reads it may be out of the handler's reach, or hand the whole environment to a library.
 */
export function deployedScope(
  { entry, manifest, variables, readBy, sets }: Deployed,
  context: PackContext,
): NonNullable<Metadata["codeScope"]> {
  const { files, libraries } = context.load(entry);
  const lines = files
    .flatMap((file) => (context.readText(file) ?? "").split("\n"))
    .filter((line) => !NOT_A_READ.test(line));
  const words = new Set(lines.flatMap((line) => line.match(/[\w$]+/g) ?? []));
  // An import that is no package leads to code that was not found, such as a layer.
  const isWhole = !libraries.some((library) => /^([./~#]|@\/)/.test(library));
  const mentions = variables.filter((name) => words.has(name) || libraries.some((library) => readBy?.(library, name)));
  const setsVariables = lines.some((line) => sets?.test(line));
  return {
    manifest: { file: manifest },
    loads: files.map((file) => ({ file })),
    ...(isWhole && { mentions }),
    ...(setsVariables && { setsVariables }),
  };
}
