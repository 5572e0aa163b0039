import type { Range, SemanticsOf } from "@suss/behavioral-ir";
import type { ASTNode, FragmentDefinitionNode } from "graphql";
import { type GraphqlDocument, language, linesOf } from "./parse.js";

export interface Operation {
  semantics: SemanticsOf<"graphql-operation">;
  range: Range;
  /** The operation with every fragment that it needs, printed one way however it was laid out. */
  document: string;
  unresolvedFragments: string[];
}

/** The operations of a document. Its own fragments come before those of `others`. */
export function operationsOf(own: GraphqlDocument, others: readonly GraphqlDocument[] = []): Operation[] {
  const fragments = fragmentsOf([...others, own]);
  return own.definitions.flatMap((operation) => {
    if (operation.kind !== "OperationDefinition") return [];
    const names = new Set(spreadsIn(operation));
    for (const name of names) for (const inner of spreadsIn(fragments.get(name))) names.add(inner);
    const used = [...names].flatMap((name) => fragments.get(name) ?? []);
    const operationName = operation.name?.value;
    return {
      semantics: {
        name: "graphql-operation",
        operationType: operation.operation,
        ...(operationName && { operationName }),
      },
      range: linesOf(operation),
      document: [operation, ...used].map((node) => language().print(node)).join("\n\n"),
      unresolvedFragments: [...names].filter((name) => !fragments.has(name)),
    };
  });
}

export function fragmentsOf(documents: readonly GraphqlDocument[]): Map<string, FragmentDefinitionNode> {
  const all = documents.flatMap(({ definitions }) => definitions);
  return new Map(all.filter((each) => each.kind === "FragmentDefinition").map((each) => [each.name.value, each]));
}

function spreadsIn(node: ASTNode | undefined): string[] {
  const names: string[] = [];
  if (node) language().visit(node, { FragmentSpread: ({ name }) => void names.push(name.value) });
  return names;
}
