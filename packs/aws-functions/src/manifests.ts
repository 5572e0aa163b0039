import { posix } from "node:path";
import { type DeployedFunction, deployedFunctions, loadTemplate, type Stack } from "@suss/contract-cloudformation";
import { loadService } from "@suss/contract-serverless";
import { awsStack, loadModule, parseHcl } from "@suss/contract-terraform";
import { parseContract, UserError } from "@suss/documents";
import { DocumentNode, type PackContext } from "@suss/extractor";

const SERVICE = /(^|\/)serverless\.(ya?ml|json)$/;
const TEMPLATE = /\.(ya?ml|template)$|(template|stack|cloudformation|cfn|sam)[^/]*\.json$/i;
const FUNCTION = /AWS::(Serverless::(Function|Application)|Lambda::Function|CloudFormation::Stack)/;

/** The functions of every manifest. What is wrong with one is left to its reader to report. */
export function functionsOf(context: PackContext): DeployedFunction[] {
  const files = context.filesUnder(".");
  const textOf = (file: string): string => context.readText(file) ?? "";
  const included = new Set<string>();
  const documentAt = (file: string): DocumentNode | undefined => {
    try {
      return context.fileExists(file) ? DocumentNode.of(parseContract(textOf(file), file), file) : undefined;
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  };
  const include = (file: string): DocumentNode | undefined => {
    included.add(file);
    return documentAt(file);
  };
  const ignore = (): void => undefined;

  const stacks = new Map<string, Stack>();
  for (const file of files.filter(
    (path) => SERVICE.test(path) || (TEMPLATE.test(path) && FUNCTION.test(textOf(path))),
  )) {
    const root = documentAt(file);
    if (root) stacks.set(file, (SERVICE.test(file) ? loadService : loadTemplate)(root, include, ignore));
  }
  const sources = files.filter((file) => file.endsWith(".tf"));
  const usesLambda = sources.some((file) => /aws_lambda_function|modules\/lambda\/aws/.test(textOf(file)));
  for (const root of new Set(usesLambda ? sources.map((file) => posix.dirname(file)) : [])) {
    const read = (folder: string) => {
      if (folder !== root) included.add(folder);
      return sources
        .filter((file) => posix.dirname(file) === folder)
        .map((file) => ({ file, blocks: parseHcl(textOf(file), ignore) }));
    };
    stacks.set(root, awsStack(loadModule(root, read, ignore)));
  }
  return [...stacks].flatMap(([path, stack]) => (included.has(path) ? [] : deployedFunctions(stack)));
}
