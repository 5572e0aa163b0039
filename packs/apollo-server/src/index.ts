// https://www.apollographql.com/docs/apollo-server
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";
import { parseGraphql, Schema } from "@suss/graphql";
import { graphqlText } from "@suss/pack-apollo-client";

const SERVERS = [
  "@apollo/server",
  "apollo-server",
  "apollo-server-express",
  "apollo-server-lambda",
  "apollo-server-koa",
];
const BUILDERS =
  "{@graphql-tools/schema.makeExecutableSchema,graphql-yoga.createSchema,@apollo/subgraph.buildSubgraphSchema}";

export default definePack({
  name: "apollo-server",
  language: "typescript",
  modules: [...SERVERS, "@graphql-tools/schema", "graphql-yoga", "@apollo/subgraph"],
  rows: [
    { type: "call", on: `{${SERVERS}}.ApolloServer`, run: serve },
    { type: "call", on: BUILDERS, run: serve },
    { type: "extends", on: "graphql.GraphQLError", base: "global.Error" },
  ],
});

function serve({ args: [config] }: Call, context: PackContext): undefined {
  const modules = context.possibleItems(config).filter((each) => context.field(each, "typeDefs"));
  if (context.inUnit || modules.length === 0) return;
  const texts = modules.map((each) => graphqlText(context.field(each, "typeDefs"), context));
  const schemaSdl = texts.map(({ text }) => text).join("\n");
  const document = parseGraphql(schemaSdl);
  const schemaPartial = document.error !== undefined || texts.some(({ isWhole }) => !isWhole);
  context.declare({
    kind: "library",
    name: "schema",
    binding: { transport: "http", semantics: { name: "graphql-resolver", typeName: null, fieldName: "schema" } },
    metadata: { graphql: { schemaSdl, ...(schemaPartial && { schemaPartial }) } },
  });
  const schema = new Schema([document]);
  for (const resolvers of modules.flatMap((each) => resolverMaps(context.field(each, "resolvers"), context))) {
    for (const [typeName, fields] of context.entries(resolvers) ?? []) {
      for (const [fieldName, resolver] of context.entries(fields) ?? []) {
        if (fieldName.startsWith("__")) continue;
        const declaredContract = schema.field(typeName, fieldName)?.contract;
        context.unit({
          kind: "resolver",
          fn: context.field(resolver, "subscribe") ?? context.field(resolver, "resolve") ?? resolver,
          name: `${typeName}.${fieldName}`,
          binding: { transport: "http", semantics: { name: "graphql-resolver", typeName, fieldName } },
          roles: ["parent", "args", "context", "info"],
          metadata: declaredContract && { graphql: { declaredContract } },
        });
      }
    }
  }
}

function resolverMaps(value: Value | undefined, context: PackContext): Value[] {
  const made = context.madeBy(value);
  if (made && /^merge(Resolvers)?$/.test(made.name)) return made.args.flatMap((each) => resolverMaps(each, context));
  return value?.kind === "list"
    ? context.possibleItems(value).flatMap((each) => resolverMaps(each, context))
    : value
      ? [value]
      : [];
}
