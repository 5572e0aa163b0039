import { posix } from "node:path";
import { type ContractContext, type ContractReader, DocumentNode, defineContractReader } from "@suss/extractor";
import { summarizeWorkers } from "./summarize.js";
import { type Worker, workersOf } from "./workers.js";

export { type Worker, workersOf };

/** Where people list the secrets that they set with `wrangler secret put`. */
const SECRET_LISTS = [".dev.vars.example", ".env.example"];

const reader: ContractReader = defineContractReader({
  name: "wrangler",
  async read(context) {
    const file = configFile(context);
    const root = DocumentNode.of(await context.readDocument(file), file);
    if (!root.isMap) context.fail("is not a Wrangler configuration", { file });
    const lists = SECRET_LISTS.flatMap((name) => context.filesUnder(posix.join(posix.dirname(file), name)));
    const texts = await Promise.all(lists.map((list) => context.readText(list)));
    const secrets = texts.flatMap((text) => text.match(/^\w+(?=\s*=)/gm) ?? []);
    return summarizeWorkers(workersOf(root), secrets);
  },
});

export default reader;

function configFile({ source, filesUnder, fail }: ContractContext): string {
  if (/\.(toml|jsonc?)$/i.test(source)) return source;
  const candidates = ["jsonc", "json", "toml"].map((extension) => posix.join(source, `wrangler.${extension}`));
  return candidates.find((file) => filesUnder(file).length > 0) ?? fail("holds no wrangler.toml or wrangler.jsonc");
}
