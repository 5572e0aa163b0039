// https://www.apollographql.com/docs/react
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";
import { graphqlText, operationsOf, parseGraphql } from "@suss/graphql";

export { graphqlText };

const HOOKS = "{@apollo/client,@apollo/client/react,@apollo/client/react/hooks,@vue/apollo-composable}";
const SOURCE = /\.([cm]?[jt]sx?|vue|svelte)$/;

/** Where the project's clients get fragments from. It is unknown until a client's set-up is seen. */
const fragmentSources = new WeakMap<PackContext, "document" | "registry">();

export default definePack({
  name: "apollo-client",
  language: "typescript",
  client: true,
  modules: ["@apollo/client", "apollo-client", "apollo-angular", "@vue/apollo-composable", "graphql-tag"],
  entries: [
    {
      files: SOURCE,
      mentions: /\bnew ApolloClient\b/,
      run: (_file, context) => void fragmentSources.set(context, "document"),
    },
    {
      files: SOURCE,
      mentions: /\bcreateFragmentRegistry\b/,
      run: (_file, context) => void fragmentSources.set(context, "registry"),
    },
  ],
  rows: [
    { type: "returns", on: "{@apollo/client,@apollo/client/core,apollo-client}.ApolloClient", kind: "client" },
    {
      type: "call",
      on: `${HOOKS}.use{Query,LazyQuery,SuspenseQuery,BackgroundQuery,LoadableQuery,Mutation,Subscription}`,
      run: (call, context) => send(call.args[0], context),
    },
    { type: "call", on: "**.{query,watchQuery,mutate,subscribe}", run: sendFromOptions },
  ],
});

/** The client is often injected, so it is known by what it is given: options that hold a parsed document. */
function sendFromOptions({ args: [options] }: Call, context: PackContext): Value | undefined {
  const document = context.field(options, "query") ?? context.field(options, "mutation");
  return context.madeBy(document) ? send(document, context) : undefined;
}

function send(value: Value | undefined, context: PackContext): Value | undefined {
  // The graphql-documents reader has the operations of imported files.
  if (context.libraryPath(value)?.startsWith("file:")) return undefined;
  const { text, isWhole } = graphqlText(value, context);
  const [operation] = operationsOf(parseGraphql(text));
  if (!operation) return undefined;
  const { semantics, document, unresolvedFragments } = operation;
  const fragmentSource = (isWhole && fragmentSources.get(context)) || "unknown";
  context.request({
    method: context.literal("POST"),
    url: context.literal("/"),
    semantics,
    response: { body: "itself" },
    metadata: { graphql: { document, ...(unresolvedFragments.length > 0 && { unresolvedFragments, fragmentSource }) } },
  });
  return context.unknown();
}
