import { posix } from "node:path";
import { summarizeStack } from "@suss/contract-cloudformation";
import { type ContractContext, type ContractReader, DocumentNode, defineContractReader } from "@suss/extractor";
import { loadService } from "./service.js";
import { includedFiles } from "./variables.js";

export { loadService };

const reader: ContractReader = defineContractReader({
  name: "serverless",
  async read(context) {
    const file = serviceFile(context);
    const root = DocumentNode.of(await context.readDocument(file), file);
    if (!root.get("provider").exists) context.fail('is not a Serverless service: it has no "provider"', { file });
    const documents = new Map([[file, root]]);
    for (const document of documents.values()) {
      for (const included of includedFiles(document, posix.dirname(file))) {
        if (documents.has(included) || context.filesUnder(included).length === 0) continue;
        documents.set(included, DocumentNode.of(await context.readDocument(included), included));
      }
    }
    return summarizeStack(
      loadService(root, (path) => documents.get(path), context.warn),
      "serverless",
      context,
    );
  },
});

export default reader;

function serviceFile({ source, filesUnder, fail }: ContractContext): string {
  if (/\.[cm]?[jt]s$/.test(source))
    fail("is code, which suss does not run. Save `serverless print` as YAML and read that.");
  if (/\.(ya?ml|json)$/i.test(source)) return source;
  const candidates = ["yml", "yaml", "json"].map((extension) => posix.join(source, `serverless.${extension}`));
  return candidates.find((file) => filesUnder(file).length > 0) ?? fail("holds no serverless.yml");
}
