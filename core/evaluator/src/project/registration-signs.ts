// Tells from its text whether a function may make a router or register on one. The names come from the packs' rows.

import type { PatternPack } from "@suss/extractor";

export type RegistrationTest = (source: string, file: string) => boolean;

type Row = PatternPack["rows"][number];

const HTTP_VERBS = /^(get|post|put|patch|delete|head|options|all)$/i;
const ROUTING_ROWS = new Set(["router", "route", "use", "scope", "catch"]);
/** `<router>.register`, but not `<router>.log.warn`. */
const ROUTER_METHOD = /^<\w*(router|app)>\.[^.]+$/i;
/** `require("./routes")(app)`, which calls a function that has no name here. */
const MODULE_CALLED = /\brequire\(["']\.[^)]*\)\(/;
const OF_LIBRARY = /^(?!\{?<)[^*?]/;

/**
 * The name of a helper library's function, such as TypeBox's `Array` or the `some` of `hono/combine`, means something
 * else in most code. It counts only in the files that import that library.
 */
export function registrationTest(
  packs: readonly PatternPack[],
  filesUsing: (modules: string[]) => readonly string[],
): RegistrationTest {
  const everywhere: string[] = [];
  const helpers = new Map<string, string[]>();
  for (const { rows, modules, mentions, provider } of packs) {
    if ((!modules && !mentions) || provider?.registrations) continue;
    if (provider) everywhere.push(...(modules ?? []).flatMap(usualNames));
    for (const row of rows.filter(mayBeRegistration)) {
      const libraries = row.type === "call" && !ROUTER_METHOD.test(row.on) ? librariesOf(row) : [];
      if (libraries.length === 0 || libraries.some((name) => modules?.includes(name))) everywhere.push(...namesOf(row));
      else for (const name of libraries) helpers.set(name, [...(helpers.get(name) ?? []), ...namesOf(row)]);
    }
  }
  const given = packs.flatMap(({ provider }) => provider?.registrations?.source ?? []);
  const common = new RegExp([callsOf(everywhere), MODULE_CALLED.source, ...given].join("|"));
  const local = [...helpers]
    .filter(([, names]) => names.length > 0)
    .map(([library, names]) => ({ files: new Set(filesUsing([library])), pattern: new RegExp(callsOf(names)) }));
  return (source, file) =>
    common.test(source) || local.some(({ files, pattern }) => files.has(file) && pattern.test(source));
}

/** What code calls a framework's default export, as in `server()` or `new Router()`. */
function usualNames(module: string): string[] {
  const name = /[a-z]*$/.exec(module)?.[0] ?? "";
  return name === "" ? [] : [name, name.charAt(0).toUpperCase() + name.slice(1)];
}

function mayBeRegistration({ type, on }: Row): boolean {
  return ROUTING_ROWS.has(type) || (type === "call" && (ROUTER_METHOD.test(on) || OF_LIBRARY.test(on)));
}

/** The first name of each alternative that the row's pattern starts with. */
function librariesOf({ on }: Row): string[] {
  const start = on.startsWith("{") ? on.slice(0, on.lastIndexOf("}.") + 1) || on : (on.split(/[.{(]/)[0] ?? "");
  return Array.from(start.matchAll(/(?:^|[{,])([@\w][\w@/-]*)/g), ([, name = ""]) => name);
}

function namesOf({ on }: Row): string[] {
  return /([\w$]+|\{[\w$,]+\})$/.exec(on)?.[0].match(/[\w$]+/g) ?? [];
}

function callsOf(names: readonly string[]): string {
  const either = (wanted: string[]): string => wanted.map((name) => name.replaceAll("$", "\\$")).join("|") || "\\0";
  const verbs = either(names.filter((name) => HTTP_VERBS.test(name)));
  const others = either(names.filter((name) => !HTTP_VERBS.test(name)));
  return `\\b(${others})\\s*[(<]|\\.(${verbs})\\(\\s*(f?["'\`][/*$]|\\w[\\w.]*\\s*[+,])`;
}
