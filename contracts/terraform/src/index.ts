import { posix } from "node:path";
import { summarizeStack } from "@suss/contract-cloudformation";
import { type ContractContext, type ContractReader, defineContractReader } from "@suss/extractor";
import { awsStack } from "./aws.js";
import { type Block, parseHcl } from "./hcl.js";
import { metricSummaries } from "./metrics.js";
import { loadModule, localModules, type SourceFile } from "./module.js";
import { serviceSummaries } from "./services.js";

export { awsStack, loadModule, parseHcl };

const reader: ContractReader = defineContractReader({
  name: "terraform",
  async read(context) {
    const folder = context.source.endsWith(".tf") ? posix.dirname(context.source) : context.source;
    if (context.source.endsWith(".tf")) await context.readText(context.source);
    const modules = await readModules(folder, context);
    if (modules.get(folder)?.length === 0) context.fail("holds no .tf file");
    const resources = loadModule(folder, (path) => modules.get(path) ?? [], context.warn);
    return [
      ...(await summarizeStack(awsStack(resources), "terraform", context)),
      ...serviceSummaries(resources, Object(context.options.codeScope)),
      ...metricSummaries(resources),
    ];
  },
});

export default reader;

async function readModules(root: string, context: ContractContext): Promise<Map<string, SourceFile[]>> {
  const modules = new Map<string, SourceFile[]>([[root, []]]);
  for (const [folder, files] of modules) {
    for (const file of context
      .filesUnder(folder)
      .filter((path) => path.endsWith(".tf") && posix.dirname(path) === folder)) {
      const fail = (line: number): never => context.fail("is not valid HCL", { file, line });
      const blocks: Block[] = parseHcl(await context.readText(file), fail);
      files.push({ file, blocks });
    }
    for (const child of localModules(files)) if (!modules.has(child)) modules.set(child, []);
  }
  return modules;
}
