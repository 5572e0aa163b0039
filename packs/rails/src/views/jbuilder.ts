// A Jbuilder template is run with the controller as self, since it shares the controller's variables.

import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { ValueMap } from "@suss/extractor";
import { blockOf, hook, names } from "../calls.js";
import { CONTROLLER } from "../controllers/declarations.js";
import { endpointOf } from "../controllers/dispatch.js";
import { templateOf } from "./templates.js";

const DEEPEST_PARTIAL = 5;

interface Builder {
  readonly json: Value;
  readonly controller: Value;
  /** The object or array being filled. */
  target: Value;
  depth: number;
  /** The keys are renamed, so the shape is not known. */
  renamesKeys: boolean;
}

/** By the controller, and by the `json` value. */
const builders = new ValueMap<Builder>();

export const jbuilderRows: Row[] = [
  hook(`${CONTROLLER}().json`, ({ receiver }) => receiver && builders.get(receiver)?.json),
  hook("<json>.*", (call, context) => {
    const builder = call.receiver && builders.get(call.receiver);
    if (builder) build(builder, call, context);
    return context.literal(null);
  }),
];

export function buildJson(file: string, controller: Value, context: PackContext): Value {
  const builder = {
    json: context.kind("json"),
    controller,
    target: context.record([]),
    depth: 0,
    renamesKeys: isRenamedEverywhere(context),
  };
  builders.set(controller, builder).set(builder.json, builder);
  context.runFile(file, controller);
  return builder.renamesKeys ? context.unknown() : builder.target;
}

function isRenamedEverywhere(context: PackContext): boolean {
  const files = context.filesUnder(`${endpointOf(context)?.application.root}config`);
  return files.some((file) => file.endsWith(".rb") && context.readText(file)?.includes("Jbuilder.key_format"));
}

function build(builder: Builder, call: Call, context: PackContext): void {
  const [first, ...rest] = call.args;
  const block = blockOf(call, context);
  switch (call.name) {
    case "set!":
      setKey(builder, context.string(first), { ...call, args: rest }, context);
      return;
    case "extract!":
    case "call":
    case "array!":
      if (call.name === "array!" || block) builder.target = arrayOf(builder, call, context);
      else extract(builder, rest, context);
      return;
    case "partial!":
      if (call.keywords?.has("collection") && call.keywords.has("as"))
        builder.target = arrayOf(builder, call, context, first);
      else partial(builder, first ?? call.keywords?.get("partial"), context);
      return;
    case "key_format!":
      builder.renamesKeys = true;
      return;
    default:
      if (!call.name.endsWith("!")) setKey(builder, call.name, call, context);
      else if (block && call.name.startsWith("cache")) runBlock(builder, block, [], context);
      else leaveOpen(builder, context);
  }
}

function setKey(builder: Builder, key: string | undefined, call: Call, context: PackContext): void {
  if (key === undefined) leaveOpen(builder, context);
  else context.set(builder.target, key, contentOf(builder, call, context));
}

function contentOf(builder: Builder, call: Call, context: PackContext): Value {
  const [value, ...attributes] = call.args;
  const block = blockOf(call, context);
  if (block && value) return arrayOf(builder, call, context);
  if (block) return nested(builder, () => runBlock(builder, block, [], context), context);
  // Whether it is one record or a collection of them is not known.
  if (attributes.length > 0 || call.keywords?.has("partial")) return context.unknown();
  return value ?? context.record(call.keywords ?? [], call.open);
}

function arrayOf(builder: Builder, call: Call, context: PackContext, template = call.keywords?.get("partial")): Value {
  const block = blockOf(call, context);
  const attributes = call.args.slice(1);
  if (!block && !template && attributes.length === 0) return context.list([], true);
  const fill = (): void => {
    if (block) runBlock(builder, block, [context.unknown()], context);
    else if (template) partial(builder, template, context);
    else extract(builder, attributes, context);
  };
  return context.list([nested(builder, fill, context)]);
}

/** A block that was not followed gives an unknown, and may have set any key. */
function runBlock(builder: Builder, block: Value, args: Value[], context: PackContext): void {
  if (context.call(block, { args }).kind === "unknown") leaveOpen(builder, context);
}

function nested(builder: Builder, fill: () => void, context: PackContext): Value {
  const outer = builder.target;
  builder.target = context.record([]);
  fill();
  const filled = builder.target;
  builder.target = outer;
  return filled;
}

function extract(builder: Builder, attributes: readonly Value[], context: PackContext): void {
  const keys = names(context, ...attributes);
  for (const key of keys) context.set(builder.target, key, context.unknown());
  if (keys.length < attributes.length) leaveOpen(builder, context);
}

function partial(builder: Builder, template: Value | undefined, context: PackContext): void {
  const [endpoint, name] = [endpointOf(context), context.string(template)];
  const file = endpoint && name && templateOf(endpoint, name.replace(/[^/]*$/, "_$&"), context);
  if (!file || builder.depth >= DEEPEST_PARTIAL) {
    leaveOpen(builder, context);
    return;
  }
  builder.depth += 1;
  context.runFile(file, builder.controller);
  builder.depth -= 1;
}

function leaveOpen(builder: Builder, context: PackContext): void {
  builder.target = context.record(context.entries(builder.target) ?? [], true);
}
