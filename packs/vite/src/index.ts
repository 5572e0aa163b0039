// https://vite.dev/config/server-options#server-proxy
import { definePack, type PackContext, type Value } from "@suss/extractor";

/** Stands for the rest of a path, to see what `rewrite` does to its start. */
const REST = "/rest-of-the-path";

export default definePack({
  name: "vite",
  language: "typescript",
  entries: [{ files: /(^|\/)vite\.config\.[cm]?[jt]s$/, mentions: /\bproxy\b/, run: readConfig }],
  rows: [{ type: "returns", on: "{vite,vitest/config}.defineConfig", value: "0" }],
});

function readConfig(file: string, context: PackContext): void {
  const exported = context.get(context.module(file), "default");
  const config = context.awaited(
    exported.kind === "function" ? context.call(exported, { args: [context.unknown()] }) : exported,
  );
  const proxy = context.field(context.field(config, "server"), "proxy");
  const rewrites = (context.entries(proxy) ?? []).flatMap(([key, options]) => {
    const prefix = /^\^?(\/[\w/-]*?)\/?(\.\*)?$/.exec(key)?.[1];
    const becomes = prefix && rewritten(prefix, context.field(options, "rewrite"), context);
    if (prefix === undefined || becomes === undefined) return [];
    const target = context.string(context.field(options, "target") ?? options) ?? "";
    const [, origin, base = ""] = /^(\w+:\/\/[^/]+)(.*?)\/?$/.exec(target) ?? [];
    return { prefix, becomes: base + becomes, ...(origin && { origin }) };
  });
  if (rewrites.length === 0) return;
  context.declare({
    kind: "library",
    name: "proxy",
    binding: { transport: "http", semantics: { name: "rest", method: null, path: null } },
    metadata: { http: { rewrites } },
    place: { file, range: { start: 1, end: 1 } },
  });
}

function rewritten(prefix: string, rewrite: Value | undefined, context: PackContext): string | undefined {
  if (!rewrite) return prefix;
  const path = context.string(context.call(rewrite, { args: [context.literal(prefix + REST)] }));
  return `/${path}`.endsWith(REST) ? `/${path}`.replace(/^\/+/, "/").slice(0, -REST.length) : undefined;
}
