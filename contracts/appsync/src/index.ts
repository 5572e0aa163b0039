import { posix } from "node:path";
import { type BehavioralSummary, boundaryKey } from "@suss/behavioral-ir";
import { type Resource, readStack } from "@suss/contract-cloudformation";
import { summarizeSchema } from "@suss/contract-graphql";
import { type ContractContext, type ContractReader, declaredSummary, defineContractReader } from "@suss/extractor";
import { resolversOf } from "./resolvers.js";

const reader: ContractReader = defineContractReader({
  name: "appsync",
  async read(context) {
    const stack = await readStack(context);
    const schemas = stack.ofType("AWS::AppSync::GraphQLSchema", "AWS::Serverless::GraphQLApi");
    const fields = (await Promise.all(schemas.map((schema) => fieldsOf(schema, context)))).flat();
    const byKey = new Map(
      fields.map((field) => [field.identity.boundaryBinding && boundaryKey(field.identity.boundaryBinding), field]),
    );
    const resolvers = resolversOf(stack).map(({ typeName, fieldName, owner, at, details }) => {
      const field = byKey.get(`gql:${typeName}.${fieldName}`);
      const { schemaSdl: _, ...graphql } = Object(field?.metadata?.graphql);
      return declaredSummary({
        kind: "resolver",
        name: `${typeName}.${fieldName}`,
        file: labelOf(owner),
        range: at.lines,
        binding: {
          transport: "http",
          semantics: { name: "graphql-resolver", typeName, fieldName },
          recognition: "appsync",
        },
        ...(field && {
          inputs: field.inputs,
          transitions: field.transitions.map((each) => ({ ...each, location: at.lines })),
        }),
        metadata: { graphql, appsync: { ...details, schemaMatched: field !== undefined } },
      });
    });
    return [...fields.flatMap(asSchemaHolder), ...resolvers];
  },
});

export default reader;

async function fieldsOf(schema: Resource, context: ContractContext): Promise<BehavioralSummary[]> {
  const { properties, at } = schema;
  const inline = properties.get("Definition").text ?? properties.get("SchemaInline").text;
  if (inline !== undefined) {
    const fields = summarizeSchema(inline, at.file, "appsync", context);
    return fields.map((field) => ({ ...field, location: { ...field.location, range: at.lines } }));
  }
  const path = properties.get("DefinitionS3Location").text ?? properties.get("SchemaUri").text ?? "";
  const file = posix.join(schema.folder, path);
  if (path && !/^\w+:|\{/.test(path) && context.filesUnder(file).length > 0) {
    return summarizeSchema(await context.readText(file), file, "appsync", context);
  }
  context.warn(`${at.file}:${at.lines.start}: skipped the schema of ${schema.key}: it is not inline or a local file`);
  return [];
}

function asSchemaHolder({ location, metadata }: BehavioralSummary): BehavioralSummary[] {
  const { schemaSdl } = Object(metadata?.graphql);
  if (schemaSdl === undefined) return [];
  const semantics = { name: "graphql-resolver", typeName: null, fieldName: "schema" } as const;
  const binding = { transport: "http", semantics, recognition: "appsync" };
  const { file, range } = location;
  return [
    declaredSummary({ kind: "library", name: "schema", file, range, binding, metadata: { graphql: { schemaSdl } } }),
  ];
}

function labelOf({ at }: Resource): string {
  return `appsync:${at.file}`;
}
