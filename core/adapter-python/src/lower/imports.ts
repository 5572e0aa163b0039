import type { Node } from "@suss/syntax";
import { intrinsic, literal } from "./nodes.js";
import { childrenOf, field, type Scope, type Syntax } from "./scope.js";

/** `import a.b` binds `a`, whose submodules are found when they are read. */
export function lowerImport(node: Syntax, scope: Scope): Node[] {
  const at = scope.at(node);
  return importedNames(node, scope).map(({ name, alias }) => {
    const specifier = alias ? name : name.replace(/\..*/, "");
    return scope.bindLazily(alias ?? specifier, { type: "import", ...at, specifier }, at, "import");
  });
}

export function lowerFromImport(node: Syntax, scope: Scope): Node[] {
  const at = scope.at(node);
  const specifier = scope.textOf(field(node, "module_name")).replace(/\s/g, "");
  if (childrenOf(node).at(-1)?.type === "wildcard_import") scope.starImports.push(specifier);
  return importedNames(node, scope).map(({ name, alias }) => {
    const value = intrinsic("importFrom", [{ type: "import", ...at, specifier }, literal(name, at)], at);
    return scope.bindLazily(alias ?? name, value, at, "import");
  });
}

function importedNames(node: Syntax, scope: Scope): { name: string; alias?: string }[] {
  return node.childrenForFieldName("name").map((item) => {
    if (item.type !== "aliased_import") return { name: scope.textOf(item) };
    return { name: scope.textOf(field(item, "name")), alias: scope.textOf(field(item, "alias")) };
  });
}
