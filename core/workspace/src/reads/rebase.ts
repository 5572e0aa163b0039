import path from "node:path";

const PATH_KEYS = new Set(["file", "from", "entry"]);

/** Copies what a read produced, with each path of a known file starting at `base` and not at the top. */
export function rebase<Data>(data: Data, base: string, isFile: (file: string) => boolean): Data {
  if (base === ".") return data;
  const paths = new Map<string, string>();
  const copies = new Map<object, unknown>();
  const moved = (file: string): string => {
    if (!paths.has(file)) paths.set(file, isFile(file) ? path.posix.relative(`/${base}`, `/${file}`) : file);
    return paths.get(file) ?? file;
  };
  const visit = (value: unknown, key: string): unknown => {
    if (typeof value === "string") return PATH_KEYS.has(key) ? moved(value) : value;
    if (typeof value !== "object" || value === null) return value;
    const copy =
      copies.get(value) ??
      (Array.isArray(value)
        ? value.map((item) => visit(item, ""))
        : Object.fromEntries(Object.entries(value).map(([name, item]) => [name, visit(item, name)])));
    copies.set(value, copy);
    return copy;
  };
  return visit(data, "") as Data;
}
