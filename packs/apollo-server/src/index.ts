// https://www.apollographql.com/docs/apollo-server
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";
import { type GraphqlText, graphqlText, parseGraphql, Schema } from "@suss/graphql";
import { readBuiltSchema } from "./built-schema.js";

const HOSTS = ["azure-functions", "cloud-functions", "express", "fastify", "hapi", "koa", "lambda", "micro"];
const SERVERS = ["@apollo/server", "apollo-server", ...HOSTS.map((host) => `apollo-server-${host}`)];
const BUILDERS =
  "{{@graphql-tools/schema,graphql-tools,apollo-server{,-*}}.makeExecutableSchema,graphql-yoga.{createSchema,GraphQLServer},@apollo/subgraph.buildSubgraphSchema}";
const HANDLERS = "{express-graphql,express-graphql.graphqlHTTP,graphql-http/lib/use/*.createHandler}";
const ROLES = ["parent", "args", "context", "info"];

export default definePack({
  name: "apollo-server",
  language: "typescript",
  modules: [
    ...SERVERS,
    "@graphql-tools/schema",
    "graphql-tools",
    "graphql-yoga",
    "@apollo/subgraph",
    "express-graphql",
    "graphql-http",
    "graphql",
  ],
  rows: [
    { type: "call", on: `{${SERVERS}}.ApolloServer`, run: serve },
    { type: "call", on: BUILDERS, run: serve },
    // Their results are spread into other maps, so they must be records.
    {
      type: "call",
      on: "{@graphql-tools/merge,graphql-tools,merge-graphql-schemas}.mergeResolvers",
      run: mergeResolvers,
    },
    { type: "call", on: HANDLERS, run: serveRootValue },
    { type: "call", on: "graphql.GraphQLSchema", run: serveBuilt },
    { type: "extends", on: "graphql.GraphQLError", base: "global.Error" },
  ],
});

function serve({ args: [config] }: Call, context: PackContext): undefined {
  const modules = context.possibleItems(config).filter((each) => context.field(each, "typeDefs"));
  if (context.inUnit || modules.length === 0) return;
  const schema = declareSchema(
    modules.map((each) => graphqlText(context.field(each, "typeDefs"), context)),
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
  const schema = declareSchema([graphqlText(built, context)], context);
  const functions = new Map(context.entries(context.field(options, "rootValue")));
  for (const { typeName, fieldName } of schema.rootFields()) {
    const fn = functions.get(fieldName);
    if (fn?.kind === "function") addResolver(fn, typeName, fieldName, ROLES.slice(1), schema, context);
  }
}

function serveBuilt({ args: [config] }: Call, context: PackContext): undefined {
  const built = !context.inUnit && config && readBuiltSchema(config, context);
  if (!built) return;
  const schema = declareSchema([built], context);
  for (const { fn, typeName, fieldName } of built.resolvers)
    addResolver(fn, typeName, fieldName, ROLES, schema, context);
}

function declareSchema(texts: readonly GraphqlText[], context: PackContext): Schema {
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

function mergeResolvers({ args: [maps] }: Call, context: PackContext): Value | undefined {
  if (!context.items(maps)) return undefined;
  const types = new Map<string, (readonly [string, Value])[]>();
  for (const [name, fields] of resolverMaps(maps, context).flatMap((each) => context.entries(each) ?? []))
    types.set(name, [...(types.get(name) ?? []), ...(context.entries(fields) ?? [])]);
  return context.record([...types].map(([name, fields]) => [name, context.record(fields)]));
}
