import { posix } from "node:path";
import type { BehavioralSummary } from "@suss/behavioral-ir";
import { type ContractContext, type ContractReader, declaredSummary, defineContractReader } from "@suss/extractor";
import { type GraphqlDocument, type Operation, operationsOf, parseGraphql } from "@suss/graphql";

const reader: ContractReader = defineContractReader({
  name: "graphql-documents",
  async read(context) {
    const { source } = context;
    const isFolder = (context.filesUnder(source)[0] ?? source) !== source;
    const documents = new Map<string, GraphqlDocument>();
    await load(isFolder ? documentsUnder(source, context) : [source], documents, context);
    const own = documents.get(source)?.error;
    if (own) context.fail(own.message, { file: source, line: own.line });

    // Build tools gather fragments from all over a project, so a missing one is looked for in ever wider folders.
    const lacksFragments = (): boolean =>
      operationsIn(documents).some(([, each]) => each.unresolvedFragments.length > 0);
    for (let folder = source; !/^(\.$|\.\.|\/)|:/.test(folder) && lacksFragments(); ) {
      folder = posix.dirname(folder);
      await load(documentsUnder(folder, context), documents, context);
    }
    for (const [file, { error }] of documents)
      if (error) context.warn(`${file}:${error.line} was skipped: ${error.message}`);
    return operationsIn(documents).map(([file, operation]) => clientOf(file, operation));
  },
});

export default reader;

function documentsUnder(folder: string, context: ContractContext): string[] {
  return context.filesUnder(folder).filter((file) => /\.(graphql|gql)$/i.test(file));
}

async function load(files: string[], documents: Map<string, GraphqlDocument>, context: ContractContext): Promise<void> {
  for (const file of files.filter((each) => !documents.has(each))) {
    documents.set(file, parseGraphql(await context.readText(file)));
  }
}

function operationsIn(documents: Map<string, GraphqlDocument>): [file: string, Operation][] {
  const all = [...documents.values()];
  return [...documents].flatMap(([file, own]) =>
    operationsOf(own, all).map((each): [string, Operation] => [file, each]),
  );
}

function clientOf(file: string, { semantics, range, document, unresolvedFragments }: Operation): BehavioralSummary {
  return declaredSummary({
    kind: "client",
    name: semantics.operationName ?? semantics.operationType,
    file: `graphql-documents:${file}`,
    range,
    binding: { transport: "http", semantics, recognition: "graphql-documents" },
    gaps: unresolvedFragments.map((name) => ({
      type: "unfollowedCall",
      conditions: [],
      consequence: "unknown",
      description: `The fragment ${name} was not found.`,
      callee: name,
    })),
    metadata: { graphql: { document } },
  });
}
