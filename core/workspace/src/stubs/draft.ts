import type { Module, Node } from "@suss/syntax";

import { compareText, groupBy } from "../collections.js";
import { lineAt } from "../questions/names/scopes.js";
import { type Source, Sources } from "../questions/names/source.js";
import { traceName } from "../questions/names/trace.js";

export interface StubDraft {
  /** Where it belongs, from the root. */
  path: string;
  text: string;
}

interface Use {
  statement: Record<string, unknown>;
  place: string;
}

/** A stub with a blank statement for each export of a package that the project calls, and each class that it extends. */
export async function draftStub(root: string, name: string): Promise<StubDraft | undefined> {
  const sources = new Sources(root);
  const uses: Use[] = [];
  for (const file of sources.mentioning(name)) {
    const source = await sources.open(file);
    if (source) uses.push(...usesIn(source, name));
  }
  const groups = [...groupBy(uses, ({ statement }) => JSON.stringify(statement))].sort(([a], [b]) => compareText(a, b));
  if (groups.length === 0) return undefined;
  const { Document } = await import("yaml");
  const document = new Document({ package: name });
  const statements = groups.map(([, [{ statement, place }, ...others]]) =>
    Object.assign(document.createNode(statement), {
      commentBefore: ` Used at ${JSON.stringify(place)}${others.length > 0 ? ` and ${others.length} more` : ""}`,
    }),
  );
  document.set("statements", statements);
  document.commentBefore = " A draft. Fill in what the package does, and delete the statements that cross no boundary.";
  return { path: `suss/stubs/${name.replace(/^@/, "").replace(/[^\w.-]+/g, "-")}.yaml`, text: document.toString() };
}

function usesIn(source: Source, name: string): Use[] {
  const module = source.module(source.file);
  const textOf = ({ start, end }: Node): string => module.text.slice(start, end);
  const exportOf = (node: Node): string | undefined => {
    const isPath = /^[\w$]+(\.[\w$]+)*$/.test(textOf(node));
    const [path = ""] = (isPath && traceName(source, textOf(node), lineAt(module, node.start)).end?.names) || [];
    if (path === name) return "default";
    return path.startsWith(`${name}.`) || path.startsWith(`${name}/`) ? path.slice(name.length + 1) : undefined;
  };
  // Where constants need no import, a package's classes are known by its name.
  const plain = (text: string): string => text.replace(/[\W_]/g, "").toLowerCase();
  const isOwnConstant = (node: Node): boolean =>
    textOf(node).includes("::") && plain(textOf(node)).startsWith(plain(name));
  return everyNode(module).flatMap((node): Use[] => {
    const place = (): string => `${source.file}:${lineAt(module, node.start)}`;
    if (node.type === "class") {
      // A class that can be reopened names its base where it is opened.
      const opening = node.existing?.type === "intrinsic" ? node.existing.args.slice(1) : [];
      return [...node.bases, ...opening]
        .flatMap((base) => exportOf(base) ?? (isOwnConstant(base) ? textOf(base) : []))
        .map((base) => ({ statement: { kind: "extends-base", class: base, extends: "" }, place: place() }));
    }
    const called = node.type === "call" && exportOf(node.callee);
    return called
      ? [{ statement: { kind: "performs-call", export: called, system: "", spec: {} }, place: place() }]
      : [];
  });
}

function everyNode(module: Module): Node[] {
  const seen = new Set<object>(module.body);
  for (const part of seen) {
    const node = part as Node;
    const children = node.type === "function" ? [node.body()] : Object.values(part);
    for (const child of children) if (typeof child === "object" && child !== null) seen.add(child);
  }
  return [...seen].filter((part): part is Node => "type" in part).sort((a, b) => a.start - b.start);
}
