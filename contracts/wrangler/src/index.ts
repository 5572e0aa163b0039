import { posix } from "node:path";
import { type ContractContext, type ContractReader, DocumentNode, defineContractReader } from "@suss/extractor";
import { namesSetElsewhere } from "./elsewhere.js";
import { summarizeWorkers } from "./summarize.js";
import { type Worker, workersOf } from "./workers.js";

export { type Worker, workersOf };

const reader: ContractReader = defineContractReader({
  name: "wrangler",
  async read(context) {
    const file = configFile(context);
    const root = DocumentNode.of(await context.readDocument(file), file);
    if (!root.isMap) context.fail("is not a Wrangler configuration", { file });
    return summarizeWorkers(workersOf(root), await namesSetElsewhere(file, context));
  },
});

export default reader;

function configFile({ source, filesUnder, fail }: ContractContext): string {
  if (/\.(toml|jsonc?)$/i.test(source)) return source;
  const candidates = ["jsonc", "json", "toml"].map((extension) => posix.join(source, `wrangler.${extension}`));
  return candidates.find((file) => filesUnder(file).length > 0) ?? fail("holds no wrangler.toml or wrangler.jsonc");
}
