// https://react.dev/reference/react/useContext
import { type Call, linesOfCall, type PackContext, type Row, type Value, ValueMap } from "@suss/extractor";

/** Running a provider is slow, so it is done only when its value looks as if it holds a client. */
const PROVIDES_CLIENT = /\bvalue\s*=[^;]{0,400}?(?:fetch|api|client|http|axios|request)/i;
const DEFAULTS_TO_CLIENT = /\bcreateContext\b[^(;]*\([^;)]{0,200}?(?:fetch|api|client|http|axios|request)/i;
const PROVIDER_TAG = /<(\w+)(?:\.Provider\b|(?<=Context)\s+value=)/g;
const PROVIDER_FILE = /(provider|context)[^/]*(\/\w+)?\.[jt]sx$/i;
const COMPONENT_NAME = /\b(?:function|const)\s+([A-Z]\w*)/g;

/** A file that makes such a context, or a hook that only hands a context on. */
export const HANDS_ON_CONTEXT = new RegExp(
  `\\bcreateContext\\b[^]*${PROVIDES_CLIENT.source}|${DEFAULTS_TO_CLIENT.source}|\\b(?:function|const) use\\w+[^;]{0,200}\\buseContext\\(`,
  "i",
);

/** Following a provider in another file leads to every user of its context, so a name such as `apiPath` is not enough. */
const NAMES_CLIENT = /\bvalue\s*=[^;]{0,400}?(?:fetch\w*|api|client|http|axios|request)\b\s*[,:}]/;
/** A file with the provider of such a context, and the context's name. */
export const SUPPLIES_CONTEXT = new RegExp(
  String.raw`<(?=(\w+)(?:\.Provider\b|(?<=Context)\s+value=))(?<!\bcreateContext\b[^]*)` +
    String.raw`(?:(?=[\w.]+\s+${NAMES_CLIENT.source})|(?<=${NAMES_CLIENT.source}[^]*))`,
  "i",
);

const contexts = new ValueMap<{ file: string; fallback: Value | undefined }>();
/** The context whose provider is being run, and the value that it was given. */
let wanted: { readonly made: Value; given?: Value } | undefined;

export const contextRows: Row[] = [
  { type: "call", on: "react.createContext", run: create },

  { type: "call", on: "global.jsx", run: noteProvided },
  { type: "call", on: "react.{useContext,use}", run: provided },
  { type: "call", on: "react.useRef", run: holdClient },
];

function create({ args: [initial] }: Call, context: PackContext): Value | undefined {
  // A function is there only to be replaced by a provider's.
  const fallback = initial && initial.kind !== "function" && mayBeClient(initial, context) ? initial : undefined;
  const file = fileOfProvider(context);
  if (!fallback && !file) return undefined;
  const made = context.kind("context");
  contexts.set(made, { file: file ?? context.file, fallback });
  return made;
}

/** The file that gives a client to the context which is being made. */
function fileOfProvider(context: PackContext): string | undefined {
  const own = context.readText(context.file) ?? "";
  if (PROVIDES_CLIENT.test(own)) return context.file;
  const name = /(\w+)(?::[^=]+)?\s*=\s*(?:\w+\.)?createContext\b/.exec(linesOfCall(context).join("\n"))?.[1];
  if (!name || own.includes(`<${name}.`)) return undefined;
  return context
    .filesUnder(context.file.replace(/\/?([^/]+\/)?[^/]+$/, ""))
    .find((file) => PROVIDER_FILE.test(file) && SUPPLIES_CONTEXT.exec(context.readText(file) ?? "")?.[1] === name);
}

function noteProvided({ args: [tag, attributes] }: Call, context: PackContext): undefined {
  const name = wanted && /^(\w+)(?:\.Provider$|(?<=Context)$)/.exec(context.string(tag) ?? "")?.[1];
  if (wanted && name && context.variable(context.module(context.file), name) === wanted.made)
    wanted.given = context.field(attributes, "value");
}

/** A ref changes at any time, unless it is a provider's way of making its client once. */
function holdClient({ args: [initial] }: Call, context: PackContext): Value | undefined {
  return wanted && initial && mayBeClient(initial, context) ? context.record([["current", initial]], true) : undefined;
}

/** Only functions and clients are taken from the provider. Its state has changed by the time anything reads it. */
function provided({ args: [made] }: Call, context: PackContext): Value | undefined {
  const known = made && contexts.get(made);
  if (!known || context.evaluating?.shallow) return undefined;
  const provider = providerOf(made, known.file, context);
  if (!provider) return known.fallback;
  const [outer, own]: [typeof wanted, NonNullable<typeof wanted>] = [wanted, { made }];
  wanted = own;
  try {
    context.branch(
      context.undecided("the provider renders"),
      () => void context.call(provider, { args: [context.unknown()] }),
    );
  } finally {
    wanted = outer;
  }
  if (!own.given || mayBeClient(own.given, context)) return own.given;
  const clients = context.entries(own.given)?.filter(([, value]) => mayBeClient(value, context));
  return clients && context.record(clients, true);
}

function providerOf(made: Value, file: string, context: PackContext): Value | undefined {
  const text = context.readText(file) ?? "";
  const tag = [...text.matchAll(PROVIDER_TAG)].find(
    ([, name = ""]) => context.variable(context.module(file), name) === made,
  );
  const names = [...text.slice(0, tag?.index ?? 0).matchAll(COMPONENT_NAME)];
  return names
    .map(([, name = ""]) => context.variable(context.module(file), name))
    .findLast((each) => each?.kind === "function");
}

function mayBeClient(value: Value, context: PackContext): boolean {
  if (value.kind === "function" || value.kind === "native") return true;
  if (value.kind !== "object") return /^</.test(context.libraryPath(value) ?? "");
  const has = (method: string): boolean => context.field(value, method)?.kind === "function";
  return context.classOf(value) !== undefined || (has("get") && has("post"));
}
