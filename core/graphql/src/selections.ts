import type { SelectionSetNode } from "graphql";
import { fragmentsOf } from "./operations.js";
import type { GraphqlDocument } from "./parse.js";
import type { Schema } from "./schema.js";

export interface Selections {
  rootType: string;
  rootFields: string[];
  /** Selections below the root that a type which the schema defines does not have. */
  unknown: { typeName: string; fieldName: string }[];
}

/** Directives that keep a selection from being sent. */
const LOCAL = new Set(["client", "rest"]);

/** What a document's first operation asks the server for. */
export function selectionsOf(document: GraphqlDocument, schema: Schema): Selections | undefined {
  const operation = document.definitions.find((each) => each.kind === "OperationDefinition");
  if (!operation) return undefined;
  const fragments = fragmentsOf([document]);
  const rootType = schema.rootOf(operation.operation);
  const rootFields = new Set<string>();
  const unknown = new Map<string, Selections["unknown"][number]>();
  const entered = new Set<string>();

  const visit = ({ selections }: SelectionSetNode, typeName: string, isRoot: boolean): void => {
    for (const selection of selections) {
      if (selection.directives?.some(({ name }) => LOCAL.has(name.value))) continue;
      if (selection.kind === "InlineFragment") {
        visit(selection.selectionSet, selection.typeCondition?.name.value ?? typeName, isRoot);
        continue;
      }
      const name = selection.name.value;
      if (selection.kind === "FragmentSpread") {
        const fragment = entered.has(`${name} ${isRoot}`) ? undefined : fragments.get(name);
        entered.add(`${name} ${isRoot}`);
        if (fragment) visit(fragment.selectionSet, fragment.typeCondition.name.value, isRoot);
        continue;
      }
      if (name.startsWith("__")) continue;
      const field = schema.field(isRoot ? rootType : typeName, name);
      if (isRoot) rootFields.add(name);
      else if (!field && schema.defines(typeName)) unknown.set(`${typeName}.${name}`, { typeName, fieldName: name });
      if (field && selection.selectionSet) visit(selection.selectionSet, field.resultName, false);
    }
  };
  visit(operation.selectionSet, rootType, true);
  return { rootType, rootFields: [...rootFields], unknown: [...unknown.values()] };
}
