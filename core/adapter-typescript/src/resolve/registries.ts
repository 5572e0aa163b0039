/** Deno and Bun name a registry and a version, as in `npm:express@4`. JSR has `hono` as `@hono/hono`. */
export function plainSpecifier(specifier: string): string {
  const name = /^(npm|jsr):/.test(specifier) ? specifier.slice(4).replace(/(?<=.)@[^/]*/, "") : specifier;
  return name.replace(/^@(hono|zod)\/\1(?=\/|$)/, "$1");
}
