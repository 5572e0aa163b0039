const GROUP = /\(([^()]*)\)/;

export function joinPaths(...parts: readonly string[]): string {
  const joined = `/${parts.join("/")}`.replace(/\/+/g, "/").replace(/(.)\/$/, "$1");
  // An optional group takes the slash before it: `a/(:b)` is `a(/:b)`.
  return joined.replace(/\/(\(+)\/?/g, "$1/");
}

/** A path with optional groups as plain patterns. A group that is one last parameter stays optional. */
export function pathSpellings(written: string): string[] {
  const path = written
    .replace(/\(\.:format\)$/, "")
    .replace(/\(\/:(\w+)\)$/, "/{$1?}")
    .replace(/\(\/\*(\w+)\)$/, "/{$1~}");
  const spellings = expand(path).map((one) => joinPaths(one.replace(/:(\w+)/g, "{$1}").replace(/\*(\w+)/g, "{$1+}")));
  return [...new Set(spellings.map((one) => one.replace("~}", "*}")))];
}

function expand(path: string): string[] {
  return GROUP.test(path) ? [...expand(path.replace(GROUP, "")), ...expand(path.replace(GROUP, "$1"))] : [path];
}
