// Libraries that put a URL together, whichever client then sends to it.
import { createRequire } from "node:module";
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

export default definePack({
  name: "url-builders",
  language: "typescript",
  rows: [
    { type: "call", on: "{url-join,proper-url-join,ufo.joinURL}", run: join },
    { type: "call", on: "query-string.stringifyUrl", run: (call, context) => withQuery(call, "0.url", context) },
    { type: "call", on: "{pluralize,pluralize.plural}", run: plural },
    { type: "call", on: "urijs", run: ({ args: [start] }, context) => uri({ start }, context) },
    { type: "call", on: "ufo.withQuery", run: (call, context) => withQuery(call, "0", context) },
    {
      type: "call",
      on: "{react-router,react-router-dom}.generatePath",
      run: ({ args: [pattern, values] }, context) => fill(pattern, values, context),
    },
    {
      type: "call",
      on: "path-to-regexp.compile",
      run: ({ args: [pattern] }, context) => context.native("toPath", ({ args }) => fill(pattern, args[0], context)),
    },
  ],
});

function fill(pattern: Value | undefined, values: Value | undefined, context: PackContext): Value {
  const pieces = context.string(pattern)?.split(/:([a-z_]\w*)\??/i);
  const given = (name: string): Value => (values ? context.get(values, name) : context.unknown());
  return pieces ? context.text(pieces.map((piece, at) => (at % 2 ? given(piece) : piece))) : context.unknown();
}

function join({ args }: Call, context: PackContext): Value {
  const pieces = args.flatMap((arg) => context.items(arg) ?? arg).filter((piece) => context.string(piece) !== "");
  return context.text(pieces.flatMap((piece, at) => (at === 0 || isQuery(piece, context) ? [piece] : ["/", piece])));
}

/** With a count, the word may stay as it is. */
function plural({ args: [given, count] }: Call, context: PackContext): Value | undefined {
  const word = context.string(given);
  if (!word || count) return undefined;
  // This pack joins every read, and few need the library.
  const pluralize: typeof import("pluralize") = createRequire(import.meta.url)("pluralize");
  return context.literal(pluralize(word));
}

function isQuery(piece: Value, context: PackContext): boolean {
  const [start] = context.parts(piece);
  return typeof start === "string" && /^[?#]/.test(start);
}

function withQuery(call: Call, pick: string, context: PackContext): Value | undefined {
  const url = context.pick(call, pick);
  return url && context.text([url, "?", context.unknown()]);
}

interface UriParts {
  readonly start?: Value;
  readonly path?: Value;
  readonly hasHost?: boolean;
  readonly hasQuery?: boolean;
}

/** A chain of URI.js's setters. Any other method gives an unknown. */
function uri(parts: UriParts, context: PackContext): Value {
  const setters = (names: string, change: (value: Value) => UriParts): [string, Value][] =>
    names
      .split(",")
      .map((name) => [
        name,
        context.native(name, ({ args: [value] }) =>
          value ? uri({ ...parts, ...change(value) }, context) : context.unknown(),
        ),
      ]);
  const spell = (): Value => {
    const { start, path, hasHost, hasQuery } = parts;
    if (!path && (hasHost || !start)) return context.unknown();
    const address = path ? [...(hasHost || start ? [context.unknown()] : []), path] : [start as Value];
    return context.text([...address, ...(hasQuery ? ["?", context.unknown()] : [])]);
  };
  return context.record(
    [
      ...setters("path,pathname", (path) => ({ path })),
      ...setters("scheme,protocol,host,hostname,port,origin", () => ({ hasHost: true })),
      ...setters("query,search,addQuery,addSearch,setQuery,setSearch", () => ({ hasQuery: true })),
      ...["toString", "href", "valueOf"].map((name): [string, Value] => [name, context.native(name, spell)]),
    ],
    true,
  );
}
