// What the body of a controller declares: its filters, and how it rescues errors.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { blockOf, hook, names, type Options, withOptions } from "../calls.js";

/** The classes that controllers extend. */
export const CONTROLLER = "{ActionController.{Base,API,Metal},Doorkeeper.*}";

export interface Filter {
  /** The class that declares it. */
  readonly owner: Value;
  readonly kind: "before" | "around" | "after";
  /** The name of a method, a block, or an object with a method named after the kind. */
  readonly target: Value;
  readonly options: Options;
  /** The options of the skips that apply only under a condition. */
  readonly skips: readonly Options[];
}

export interface Rescue {
  readonly owner: Value;
  readonly classes: readonly Value[];
  readonly target: Value;
}

interface Change extends Omit<Filter, "skips"> {
  readonly how: string;
}

interface Declarations {
  readonly changes: Change[];
  readonly rescues: Rescue[];
  shared: Options;
}

const declarations = new WeakMap<Value, Declarations>();

export const declarationRows: Row[] = [
  hook(`${CONTROLLER}.{,prepend_,append_,skip_}{before,around,after}_{action,filter}`, declareFilters),
  hook(`${CONTROLLER}.rescue_from`, (call, context) => {
    const { args, options } = withOptions(call, context);
    const target = options.get("with") ?? call.block;
    const classes = args.flatMap((arg) => context.possibleItems(arg)).map((cls) => classNamed(cls, context));
    if (call.receiver && target) declarationsOf(call.receiver).rescues.push({ owner: call.receiver, classes, target });
    return call.receiver;
  }),
  hook(`${CONTROLLER}.with_options`, (call, context) => {
    if (!call.receiver || !call.block) return undefined;
    const own = declarationsOf(call.receiver);
    const outer = own.shared;
    own.shared = new Map([...outer, ...withOptions(call, context).options]);
    context.call(call.block, { args: [call.receiver] });
    own.shared = outer;
    return call.receiver;
  }),
];

/** Declares a filter that a macro of a library adds. */
export function declareGuard(
  call: Call,
  context: PackContext,
  run: (controller: Value) => Value | undefined,
): Value | undefined {
  const target = context.native(call.name, ({ args: [controller] }) => controller && run(controller));
  const { options } = withOptions(call, context);
  if (call.receiver)
    declarationsOf(call.receiver).changes.push({ owner: call.receiver, how: "", kind: "before", target, options });
  return call.receiver;
}

/** The filters that an action runs, in order. */
export function filtersOf(controller: Value, action: string, context: PackContext): Filter[] {
  let chain: Filter[] = [];
  for (const { how, ...change } of inherited(controller, context).flatMap(({ changes }) => changes)) {
    const name = context.string(change.target);
    const isSame = (filter: Filter): boolean =>
      name !== undefined && filter.kind === change.kind && context.string(filter.target) === name;
    if (how !== "skip") {
      const others = chain.filter((filter) => !isSame(filter));
      chain = how === "prepend" ? [{ skips: [], ...change }, ...others] : [...others, { skips: [], ...change }];
    } else if (change.options.has("if") || change.options.has("unless")) {
      chain = chain.map((filter) =>
        isSame(filter) ? { ...filter, skips: [...filter.skips, change.options] } : filter,
      );
      if (limitsActions(change.options) && covers(change.options, action, context))
        chain = chain.filter((filter) => !isSame(filter));
    } else if (covers(change.options, action, context)) chain = chain.filter((filter) => !isSame(filter));
  }
  return chain.filter(({ options }) => covers(options, action, context));
}

export function rescuesOf(controller: Value, context: PackContext): Rescue[] {
  return inherited(controller, context).flatMap(({ rescues }) => rescues);
}

function declareFilters(call: Call, context: PackContext): Value | undefined {
  if (!call.receiver) return undefined;
  const own = declarationsOf(call.receiver);
  const { args, options } = withOptions(call, context);
  const kind = (["before", "after"] as const).find((word) => call.name.includes(word)) ?? "around";
  const how = /^(prepend|skip)/.exec(call.name)?.[0] ?? "";
  for (const target of [...args, blockOf(call, context)].flatMap((arg) => context.possibleItems(arg))) {
    own.changes.push({ owner: call.receiver, how, kind, target, options: new Map([...own.shared, ...options]) });
  }
  return call.receiver;
}

function limitsActions(options: Options): boolean {
  return options.has("only") || options.has("except");
}

function covers(options: Options, action: string, context: PackContext): boolean {
  const only = options.get("only");
  if (!context.isNothing(only) && !names(context, only).includes(action)) return false;
  return !names(context, options.get("except")).includes(action);
}

function classNamed(cls: Value, context: PackContext): Value {
  const name = context.string(cls);
  return name ? context.global(name) : cls;
}

function inherited(controller: Value, context: PackContext): Declarations[] {
  return context
    .ancestors(controller)
    .toReversed()
    .flatMap((cls) => declarations.get(cls) ?? []);
}

function declarationsOf(controller: Value): Declarations {
  const own = declarations.get(controller) ?? { changes: [], rescues: [], shared: new Map() };
  declarations.set(controller, own);
  return own;
}
