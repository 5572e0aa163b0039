// A deployed name is literal, a pattern such as `{stage}-jobs`, or a bare reference such as `{JOBS_TABLE}`.
const HOLE = /\{[^{}]*\}/g;

export const hasHole = (name: string): boolean => name.search(HOLE) >= 0;
export const fixedText = (name: string): string => name.replace(HOLE, "");

/** Whether some deployment could give both the same name. A bare reference meets only itself. */
export function namesMeet(a: string, b: string): boolean {
  if (a === b) return a !== "" && a !== "{}";
  if (!/[a-z\d]/i.test(fixedText(a)) || !/[a-z\d]/i.test(fixedText(b))) return false;
  return covers(a, b) || covers(b, a);
}

function covers(pattern: string, name: string): boolean {
  const [first = "", ...rest] = pattern.split(HOLE);
  const text = name.replace(HOLE, "\0");
  const last = rest.pop();
  if (last === undefined) return pattern === text;
  let at = first.length;
  for (const part of rest) {
    at = text.indexOf(part, at + 1);
    if (at < 0) return false;
    at += part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at < text.length - last.length;
}

/** The name at the end of an ARN or a URL. */
export function shortName(name: string): string {
  if (!/^(arn:|https?:)/.test(name)) return name;
  const parts = name.split(/[:/](?![^{]*\})/);
  return parts[parts.indexOf("function") + 1 || parts.length - 1] || name;
}

export function fillHoles(name: string, valueFor: (hole: string) => string | undefined): string {
  return name.replace(HOLE, (hole) => valueFor(hole.slice(1, -1)) ?? hole);
}
