// https://github.com/node-config/node-config, https://github.com/mozilla/node-convict
// https://docs.nestjs.com/techniques/configuration
import { posix } from "node:path";
import { type Call, definePack, type PackContext, type Row, type Value } from "@suss/extractor";

const FILES = ["production", "default"].flatMap((name) =>
  ["json", "js", "cjs", "ts"].map((type) => `config/${name}.${type}`),
);

/** The functions that each read's application loads its settings with. */
const loaders = new WeakMap<PackContext, readonly Value[]>();

export default definePack({
  name: "settings",
  language: "typescript",
  rows: [
    setting("config.get", (path, _call, context) => inFiles(path, posix.dirname(context.file), context)),
    setting("convict().get", (path, { receiver }, context) =>
      lookUp(context.madeBy(receiver)?.args[0], [...path, "default"], context),
    ),
    setting("@nestjs/config.ConfigService().{get,getOrThrow}", (path, { args }, context) => {
      const loaded = (loaders.get(context) ?? []).map((loader) => lookUp(load(loader, context), path, context));
      return loaded.findLast(Boolean) ?? args[1];
    }),
    {
      type: "call",
      on: "@nestjs/config.ConfigModule.forRoot",
      run: ({ args }, context) => void loaders.set(context, context.possibleItems(context.field(args[0], "load"))),
    },
  ],
});

function setting(on: string, find: (path: string[], call: Call, context: PackContext) => Value | undefined): Row {
  const run = (call: Call, context: PackContext): Value | undefined => {
    const key = context.inUnit ? undefined : context.string(call.args[0]);
    const usual = key && find(key.split("."), call, context);
    if (
      !usual ||
      usual.kind === "list" ||
      !context.possibleItems(usual).some((each) => context.string(each) !== undefined)
    )
      return undefined;
    return context.branch(
      context.undecided(`${key} is set otherwise`),
      () => context.unknown(),
      () => usual,
    );
  };
  return { type: "call", on, run };
}

function inFiles(path: readonly string[], folder: string, context: PackContext): Value | undefined {
  const files = FILES.map((file) => posix.join(folder, file)).filter((file) => context.fileExists(file));
  if (files.length === 0) return folder === "." ? undefined : inFiles(path, posix.dirname(folder), context);
  return files.map((file) => lookUp(context.get(context.module(file), "default"), path, context)).find(Boolean);
}

/** `registerAs` puts what its function gives under a name. */
function load(loader: Value, context: PackContext): Value {
  const [name, fn] = context.is(loader, "@nestjs/config.registerAs()") ? (context.madeBy(loader)?.args ?? []) : [];
  const settings = context.call(fn ?? loader, { args: [] });
  return fn ? context.record([[context.string(name) ?? "", settings]]) : settings;
}

function lookUp(settings: Value | undefined, path: readonly string[], context: PackContext): Value | undefined {
  return path.reduce((holder, key) => context.field(holder, key), settings);
}
