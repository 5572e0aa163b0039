import { type ContractContext, type ContractReader, DocumentNode, defineContractReader } from "@suss/extractor";
import type { Stack } from "./stack.js";
import { summarizeStack } from "./summarize.js";
import { loadTemplate, nestedTemplates } from "./template.js";

export { type DeployedFunction, deployedFunctions } from "./functions.js";
export { resolveIntrinsics } from "./intrinsics.js";
export { type Resource, Stack } from "./stack.js";
export { loadTemplate, summarizeStack };

const reader: ContractReader = defineContractReader({
  name: "cloudformation",
  read: async (context) => summarizeStack(await readStack(context), "cloudformation", context),
});

export default reader;

/** The resources of the template that is being read, and of the stacks nested in it. */
export async function readStack(context: ContractContext): Promise<Stack> {
  const root = DocumentNode.of(await context.readDocument(context.source), context.source);
  if (!root.get("Resources").isMap) context.fail('is not a CloudFormation template: it has no "Resources"');
  const templates = await readNested(root, context);
  return loadTemplate(root, (file) => templates.get(file), context.warn);
}

async function readNested(root: DocumentNode, context: ContractContext): Promise<Map<string, DocumentNode>> {
  const templates = new Map([[root.file, root]]);
  for (const template of templates.values()) {
    for (const file of nestedTemplates(template)) {
      if (templates.has(file) || context.filesUnder(file).length === 0) continue;
      templates.set(file, DocumentNode.of(await context.readDocument(file), file));
    }
  }
  return templates;
}
