import type { Module } from "@suss/syntax";
import type { Parser } from "web-tree-sitter";
import { outerNames } from "../scan.js";
import { Scope, type Syntax } from "./scope.js";
import { lowerStatements } from "./statements.js";

export function lowerModule(parser: Parser, text: string): Module {
  const root = parser.parse(text)?.rootNode;
  const scope = new Scope({ parser, text }, "module");
  const body = lowerStatements(root, scope);
  scope.close(outerNames(text));
  return { text, body, exports: "all", starImports: scope.starImports, syntaxErrors: root ? syntaxErrors(root) : [] };
}

function syntaxErrors(node: Syntax): Module["syntaxErrors"] {
  if (node.isError) return [{ offset: node.startIndex, message: "invalid syntax" }];
  if (node.isMissing) return [{ offset: node.startIndex, message: `expected ${node.type}` }];
  return node.hasError ? node.children.flatMap(syntaxErrors) : [];
}
