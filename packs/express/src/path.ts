/** Reads the path syntax of both Express 4 (`:id(\d+)`, `:id?`, `*`) and Express 5 (`{/:id}`, `*name`). */
export function expressPath(written: string): readonly string[] {
  const optional = /\{([^{}]*)\}/.exec(written);
  if (optional) {
    const [whole, inner = ""] = optional;
    const single = /^(\/?)(?::(\w+)|\*\w*)$/.exec(inner);
    if (single) return expressPath(written.replace(whole, `${single[1]}${single[2] ? `:${single[2]}?` : "*"}`));
    return [written.replace(whole, ""), written.replace(whole, inner)].flatMap(expressPath);
  }
  const path = written
    .replace(/:\w+\(\.?\*\)|\(\.?\*\)/g, "*")
    .replace(/(:\w+)\((?:[^()]|\([^()]*\))*\)/g, "$1")
    .replace(/\*\w+/g, "*");
  return [path];
}
