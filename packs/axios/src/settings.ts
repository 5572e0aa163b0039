// What `axios.create`, `defaults` and `interceptors` give a client. A project often sets these in a file that no caller
// imports, so such files are run at set-up.
import type { Call, Entry, PackContext, Value } from "@suss/extractor";

type Field = readonly [string, Value];

interface Settings {
  readonly defaults: Value;
  readonly interceptors: Value[];
  readonly onResponse: Value[];
  /** The client outlives the unit that uses it. */
  readonly isShared: boolean;
  /** For the default instance, the base URL that each file gives it. */
  readonly bases?: Map<string, Value>;
}

const SETS_BASE = /\b[aA]xios\.defaults\.baseURL\s*=[^=]/;
/** A file that makes its own client is left out, since it is run when that client is imported. */
const INTERCEPTS = /^(?![\s\S]*\.create\()[\s\S]*\.interceptors\.re(quest|sponse)\.use\(/;
/** Such a file is a program by itself, whose settings no other file shares. */
const STANDS_ALONE = /(^|\/)(scripts?|tools?|bin|e2e|examples?)\//;
const SETS_UP = /^(setup|init|configure|install|register|attach)|interceptor/i;

const settings = new WeakMap<object, Settings>();

export const settingsEntry: Entry = {
  files: /\.([cm]?[jt]sx?|vue|svelte)$/,
  mentions: new RegExp(`${SETS_BASE.source}|${INTERCEPTS.source}`),
  run(file, context) {
    const module = context.module(file);
    context.runFile(file, module);
    for (const { fn } of context.exportedFunctions(module)) {
      const { name = "", parameters = [], file: home } = context.signature(fn) ?? {};
      if (home === file && SETS_UP.test(name)) context.call(fn, { args: parameters.map(() => context.unknown()) });
    }
    const { defaults, bases } = settingsOf(undefined, context);
    const base = context.field(defaults, "baseURL");
    if (!base || context.isNothing(base)) return;
    bases?.set(file, base);
    context.set(defaults, "baseURL", context.literal(undefined));
  },
};

export function create({ args: [config] }: Call, context: PackContext): Value {
  const client = context.kind("client");
  const { defaults: shared, bases } = settingsOf(undefined, context);
  // Imports run first, so an instance is made before another file changes the defaults.
  const base = bases?.get(context.file);
  const defaults = context.record(
    [...withBase(shared, base, context), ...(context.entries(config) ?? [])],
    config !== undefined && context.isOpen(config),
  );
  settings.set(client, { defaults, interceptors: [], onResponse: [], isShared: !context.inUnit });
  return client;
}

/** The default instance has one set of settings for the whole project. */
export function settingsOf(client: Value | undefined, context: PackContext): Settings {
  const key = client && context.is(client, "<client>") ? client : context;
  const known = settings.get(key) ?? {
    defaults: context.record([]),
    interceptors: [],
    onResponse: [],
    isShared: true,
    bases: key === context ? new Map<string, Value>() : undefined,
  };
  settings.set(key, known);
  return known;
}

/** The defaults of a request that is sent from the running file. */
export function defaultsFor({ defaults, bases }: Settings, context: PackContext): readonly Field[] {
  return withBase(defaults, bases && (bases.get(context.file) ?? commonBase(bases, context)), context);
}

function commonBase(bases: ReadonlyMap<string, Value>, context: PackContext): Value | undefined {
  const [first, ...others] = [...bases].flatMap(([file, base]) => (STANDS_ALONE.test(file) ? [] : base));
  const text = context.string(first);
  const isSame = (other: Value): boolean => other === first || (text !== undefined && context.string(other) === text);
  return others.every(isSame) ? first : context.unknown();
}

function withBase(defaults: Value, base: Value | undefined, context: PackContext): readonly Field[] {
  const fields = context.entries(defaults) ?? [];
  return base && context.isNothing(context.field(defaults, "baseURL")) ? [...fields, ["baseURL", base]] : fields;
}

export function interceptors(own: Settings, context: PackContext): Value {
  const identity = (handler: Value): unknown => JSON.stringify(context.outline(handler)) ?? handler;
  const add = (list: Value[], handler: Value | undefined): undefined => {
    // It would apply to whichever units happened to be read later.
    if (!handler || context.isNothing(handler) || (own.isShared && context.inUnit)) return;
    if (!list.some((each) => identity(each) === identity(handler))) list.push(handler);
  };
  const manager = (list: Value[]): Value =>
    context.record([["use", context.native("use", ({ args: [handler] }) => add(list, handler))]], true);
  return context.record([
    ["request", manager(own.interceptors)],
    ["response", manager(own.onResponse)],
  ]);
}
