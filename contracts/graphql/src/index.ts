import type { BehavioralSummary, Output, Transition } from "@suss/behavioral-ir";
import {
  type ContractContext,
  type ContractReader,
  declaredSummary,
  defineContractReader,
  transitionId,
} from "@suss/extractor";
import { type Field, parseGraphql, Schema } from "@suss/graphql";

const reader: ContractReader = defineContractReader({
  name: "graphql",
  async read(context) {
    const under = context.filesUnder(context.source);
    const isFolder = under.length > 0 && under[0] !== context.source;
    const files = isFolder ? under.filter((file) => /\.(graphqls?|gql)$/i.test(file)) : [context.source];
    if (files.length === 0) context.fail("holds no .graphql file");
    const texts = await Promise.all(files.map((file) => context.readText(file)));
    return files.flatMap((file, index) => summarizeSchema(texts[index] ?? "", file, "graphql", context));
  },
});

export default reader;

/** A resolver for each root field. The schema's text is on the first summary alone, since it can be megabytes long. */
export function summarizeSchema(
  sdl: string,
  file: string,
  recognition: string,
  context: ContractContext,
): BehavioralSummary[] {
  const document = parseGraphql(sdl);
  if (document.error) context.fail(document.error.message, { file, line: document.error.line });
  if (document.definitions.every(({ kind }) => /^(Operation|Fragment)/.test(kind))) return [];
  const place = { file: `${recognition}:${file}`, recognition };
  const [first = schemaAlone(place), ...rest] = new Schema([document])
    .rootFields()
    .map((field) => resolverOf(field, place));
  return [{ ...first, metadata: { graphql: { ...Object(first.metadata?.graphql), schemaSdl: sdl } } }, ...rest];
}

interface Place {
  file: string;
  recognition: string;
}

function resolverOf({ typeName, fieldName, range, contract }: Field, { file, recognition }: Place): BehavioralSummary {
  const name = `${typeName}.${fieldName}`;
  const outputs: Output[] = [
    { type: "return", value: contract.returnType },
    { type: "throw", exceptionType: "GraphQLError", message: null },
  ];
  return declaredSummary({
    kind: "resolver",
    name,
    file,
    range,
    binding: { transport: "http", semantics: { name: "graphql-resolver", typeName, fieldName }, recognition },
    inputs: contract.args.map((arg, position) => ({
      type: "parameter",
      name: arg.name,
      position,
      role: "args",
      shape: arg.type,
    })),
    transitions: outputs.map(
      (output): Transition => ({
        id: transitionId(name, output),
        conditions: [],
        output,
        effects: [],
        location: range,
        isDefault: output.type === "return",
      }),
    ),
    metadata: { graphql: { declaredContract: contract } },
  });
}

function schemaAlone({ file, recognition }: Place): BehavioralSummary {
  const semantics = { name: "graphql-resolver", typeName: null, fieldName: "schema" } as const;
  const binding = { transport: "http", semantics, recognition };
  return declaredSummary({ kind: "library", name: "schema", file, range: { start: 1, end: 1 }, binding });
}
