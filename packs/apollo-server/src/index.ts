// https://www.apollographql.com/docs/apollo-server
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";
import { graphqlText, parseGraphql, Schema } from "@suss/graphql";

const SERVERS = [
  "@apollo/server",
  "apollo-server",
  "apollo-server-express",
  "apollo-server-lambda",
  "apollo-server-koa",
];
const BUILDERS =
  "{@graphql-tools/schema.makeExecutableSchema,graphql-yoga.createSchema,@apollo/subgraph.buildSubgraphSchema}";
const HANDLERS = "{express-graphql,express-graphql.graphqlHTTP,graphql-http/lib/use/*.createHandler}";
const ROLES = ["parent", "args", "context", "info"];

export default definePack({
  name: "apollo-server",
  language: "typescript",
  modules: [...SERVERS, "@graphql-tools/schema", "graphql-yoga", "@apollo/subgraph", "express-graphql", "graphql-http"],
  rows: [
    { type: "call", on: `{${SERVERS}}.ApolloServer`, run: serve },
    { type: "call", on: BUILDERS, run: serve },
    { type: "call", on: HANDLERS, run: serveRootValue },
    { type: "extends", on: "graphql.GraphQLError", base: "global.Error" },
  ],
});

function serve({ args: [config] }: Call, context: PackContext): undefined {
  const modules = context.possibleItems(config).filter((each) => context.field(each, "typeDefs"));
  if (context.inUnit || modules.length === 0) return;
  const schema = declareSchema(
    modules.map((each) => context.field(each, "typeDefs")),
    context,
  );
  for (const resolvers of modules.flatMap((each) => resolverMaps(context.field(each, "resolvers"), context))) {
    for (const [typeName, fields] of context.entries(resolvers) ?? []) {
      for (const [fieldName, resolver] of context.entries(fields) ?? []) {
        const fn = context.field(resolver, "subscribe") ?? context.field(resolver, "resolve") ?? resolver;
        if (!fieldName.startsWith("__")) addResolver(fn, typeName, fieldName, ROLES, schema, context);
      }
    }
  }
}

/** The functions of a `rootValue` resolve the root fields of a schema from `buildSchema`, and get no parent. */
function serveRootValue({ args: [options] }: Call, context: PackContext): undefined {
  const built = context.field(options, "schema");
  if (context.inUnit || !context.is(built, "graphql.buildSchema()")) return;
  const schema = declareSchema([built], context);
  const functions = new Map(context.entries(context.field(options, "rootValue")));
  for (const { typeName, fieldName } of schema.rootFields()) {
    const fn = functions.get(fieldName);
    if (fn?.kind === "function") addResolver(fn, typeName, fieldName, ROLES.slice(1), schema, context);
  }
}

function declareSchema(sources: readonly (Value | undefined)[], context: PackContext): Schema {
  const texts = sources.map((each) => graphqlText(each, context));
  const schemaSdl = texts.map(({ text }) => text).join("\n");
  const document = parseGraphql(schemaSdl);
  const schemaPartial = document.error !== undefined || texts.some(({ isWhole }) => !isWhole);
  context.declare({
    kind: "library",
    name: "schema",
    binding: { transport: "http", semantics: { name: "graphql-resolver", typeName: null, fieldName: "schema" } },
    metadata: { graphql: { schemaSdl, ...(schemaPartial && { schemaPartial }) } },
  });
  return new Schema([document]);
}

function addResolver(
  fn: Value,
  typeName: string,
  fieldName: string,
  roles: string[],
  schema: Schema,
  context: PackContext,
): void {
  const declaredContract = schema.field(typeName, fieldName)?.contract;
  context.unit({
    kind: "resolver",
    fn,
    name: `${typeName}.${fieldName}`,
    binding: { transport: "http", semantics: { name: "graphql-resolver", typeName, fieldName } },
    roles,
    metadata: declaredContract && { graphql: { declaredContract } },
  });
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
