import { expandChoices } from "@suss/behavioral-ir";
import { unused } from "./schemas.js";

const MAX_TEMPLATES = 16;

/** OpenAPI has neither choices nor optional or repeated holes, so one route may need several path templates. */
export function templatesOf(path: string): string[] {
  const braced = path.replace(/\{[^{}]*\}|(?<=^|[/.@(|-]):(\w+)([?*+]?)/g, (all, name, mark) =>
    name ? `{${name}${mark}}` : all,
  );
  return [...new Set(expandChoices(braced).flatMap(withAndWithoutOptionals).map(withPlainHoles))].slice(
    0,
    MAX_TEMPLATES,
  );
}

function withAndWithoutOptionals(path: string): string[] {
  let heads = [""];
  for (const segment of path.split("/").filter(Boolean)) {
    const longer = heads.map((head) => `${head}/${segment}`);
    heads = (/^\{[^{}]*\?\}$/.test(segment) ? [...longer, ...heads] : longer).slice(0, MAX_TEMPLATES);
  }
  return heads.map((head) => (head && path.endsWith("/") ? `${head}/` : head || "/"));
}

function withPlainHoles(path: string): string {
  const names = new Set<string>();
  return path.replace(/\{([^{}]*)\}|\*(\w*)|[?#{}]/g, (all, inside?: string, wildcard?: string) => {
    if (inside === undefined && wildcard === undefined) return encodeURIComponent(all);
    const name = unused(/^[\w-]+/.exec(inside ?? wildcard ?? "")?.[0] ?? "path", (taken) => names.has(taken));
    names.add(name);
    return `{${name}}`;
  });
}

export function holesOf(template: string): string[] {
  return Array.from(template.matchAll(/\{([^{}]*)\}/g), ([, name = ""]) => name);
}
