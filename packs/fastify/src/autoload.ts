// https://github.com/fastify/fastify-autoload
import { posix } from "node:path";
import type { PackContext, Value } from "@suss/extractor";
import { createScope, register, withoutScope } from "./instances.js";

const DEFAULTS = {
  scriptPattern: /(?<!\.d)\.[cm]?[jt]s$/i,
  indexPattern: /^index\.[cm]?[jt]s$/i,
  autoHooksPattern: /^[_.]?auto_?hooks\.[cm]?[jt]s$/i,
};

export function autoload(instance: Value, options: Value, context: PackContext): void {
  const root = context.string(context.field(options, "dir"))?.replace(/^\/|\/$/g, "");
  if (root === undefined) {
    context.gap("The folder that is autoloaded could not be read.");
    return;
  }
  const option = (name: string): Value | undefined => context.field(options, name);
  const isOn = (name: string): boolean => context.primitive(option(name)) === true;
  const fits = (name: keyof typeof DEFAULTS, file: string): boolean =>
    (context.regex(option(name)) ?? DEFAULTS[name]).test(file);
  const filters = (name: string, path: string): boolean | undefined => passes(option(name), path, context);

  const visit = (folder: string, prefix: string, depth: number, inherited: readonly string[]): void => {
    const below = context.filesUnder(folder).map((file) => file.slice(folder.length + 1));
    const kept = below.filter((file) => !filters("ignorePattern", posix.relative(root, `${folder}/${file}`)));
    const names = kept.filter((file) => !file.includes("/"));
    const own = isOn("autoHooks")
      ? names.filter((name) => fits("autoHooksPattern", name)).map((name) => `${folder}/${name}`)
      : [];
    const hooks = own.length > 0 && isOn("overwriteHooks") ? own : [...inherited, ...own];
    const index = names.find((name) => fits("indexPattern", name));
    const scripts = index
      ? [index]
      : names.filter((name) => fits("scriptPattern", name) && !fits("autoHooksPattern", name));

    const scope = hooks.length > 0 ? createScope(instance, undefined, context) : instance;
    for (const hook of hooks)
      register(scope, withoutScope(context.get(context.module(hook), "default")), undefined, context);
    for (const name of scripts) {
      const path = `/${posix.relative(root, `${folder}/${name}`)}`;
      if (filters("matchFilter", path) !== false && !filters("ignoreFilter", path))
        load(scope, `${folder}/${name}`, prefix, options, context);
    }
    if (depth >= (context.number(option("maxDepth")) ?? Number.POSITIVE_INFINITY)) return;
    for (const name of new Set(kept.filter((file) => file.includes("/")).map((file) => file.split("/")[0] ?? ""))) {
      const segment = segmentFor(option("dirNameRoutePrefix"), folder, name, context);
      visit(
        `${folder}/${name}`,
        segment ? `${prefix}/${segment}` : prefix,
        depth + 1,
        isOn("cascadeHooks") ? hooks : [],
      );
    }
  };
  visit(root, "", 0, []);
}

function load(instance: Value, file: string, folderPrefix: string, options: Value, context: PackContext): void {
  const module = context.module(file);
  const plugin = context.get(module, "default");
  const exported = new Map([...(context.entries(module) ?? [])]);
  const setting = (name: string): Value | undefined => context.field(plugin, name) ?? exported.get(name);
  if (context.isNothing(plugin) || context.primitive(setting("autoload")) === false) return;

  const config = [setting("autoConfig"), context.field(options, "options")].flatMap(
    (each) => context.entries(each) ?? [],
  );
  const configured = new Map(config).get("prefix") ?? context.literal("");
  const given = context.string(configured)?.replace(/\/$/, "");
  const own = context.string(setting("autoPrefix"));
  const appends = own === undefined || context.primitive(context.field(options, "appendAutoPrefix")) === true;
  const override = context.string(setting("prefixOverride"));
  const written = override ?? (given ?? "") + (appends ? folderPrefix : "") + (own ?? "");
  const withParameters = written.includes("__") ? written.replaceAll("__", ":") : written.replaceAll("/_", "/:");
  const isUnread = (override ?? given) === undefined && !context.isNothing(configured);
  const rest = context.primitive(context.field(options, "routeParams")) ? withParameters : written;
  const prefix = context.text(isUnread ? [configured, rest] : [rest]);

  if (context.primitive(context.field(options, "encapsulate")) === false) withoutScope(plugin);
  if (plugin.kind !== "object") register(instance, plugin, context.record([...config, ["prefix", prefix]]), context);
  else if (context.field(plugin, "method"))
    context.callMethod(createScope(instance, prefix, context), "route", { args: [plugin] });
}

function segmentFor(rule: Value | undefined, folder: string, name: string, context: PackContext): string | undefined {
  if (rule?.kind !== "function") return context.primitive(rule) === false ? undefined : name;
  return context.string(context.call(rule, { args: [context.literal(`/${folder}`), context.literal(name)] }));
}

/** Undefined when there is no filter, or it could not be read. */
function passes(filter: Value | undefined, path: string, context: PackContext): boolean | undefined {
  if (filter?.kind === "function") return context.truth(context.call(filter, { args: [context.literal(path)] }));
  const text = context.string(filter);
  return text === undefined ? context.regex(filter)?.test(path) : path.includes(text);
}
