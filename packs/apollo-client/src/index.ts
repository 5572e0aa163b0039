// https://www.apollographql.com/docs/react
import { type Call, definePack, type PackContext, type Request, type Value } from "@suss/extractor";
import { graphqlText, operationsOf, parseGraphql } from "@suss/graphql";

export { graphqlText };

const HOOKS = "{@apollo/client{,/react,/react/hooks},@apollo/react-hooks,react-apollo,@vue/apollo-composable}";
const SOURCE = /\.([cm]?[jt]sx?|vue|svelte)$/;

/** Where the project's clients get fragments from. It is unknown until a client's set-up is seen. */
const fragmentSources = new WeakMap<PackContext, "document" | "registry">();

export default definePack({
  name: "apollo-client",
  language: "typescript",
  client: true,
  modules: [
    "@apollo/client",
    "@apollo/react-hooks",
    "@apollo/react-hoc",
    "apollo-client",
    "apollo-boost",
    "react-apollo",
    "apollo-angular",
    "@vue/apollo-composable",
    "graphql-tag",
  ],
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
    {
      type: "returns",
      on: "{{@apollo/client{,/core},apollo-client,apollo-boost}.ApolloClient,apollo-boost,apollo-client}",
      kind: "client",
    },
    { type: "returns", on: `${HOOKS}.useApolloClient`, kind: "client" },
    {
      type: "call",
      on: `${HOOKS}.use{Query,LazyQuery,SuspenseQuery,BackgroundQuery,LoadableQuery,Mutation,Subscription}`,
      run: ({ name, args }, context) => sendOperation({ name, document: args[0] }, context),
    },
    {
      type: "call",
      on: "{@apollo/client/react/hoc,@apollo/react-hoc,react-apollo}.graphql",
      run: ({ name, args }, context) => sendOperation({ name, document: args[0] }, context),
    },
    { type: "call", on: "**.{query,watchQuery,mutate,subscribe}", run: sendFromOptions },
  ],
});

/** The client is often injected, so it is also known by what it is given: options that hold a parsed document. */
function sendFromOptions({ name, receiver, args: [options] }: Call, context: PackContext): Value | undefined {
  const document = context.field(options, "query") ?? context.field(options, "mutation");
  const isOperation =
    context.is(receiver, "<client>") || context.possibleItems(document).some((each) => context.madeBy(each));
  return isOperation ? sendOperation({ name, document }, context) : undefined;
}

interface Sending {
  /** Of the hook or method, which says what kind of operation an unread one is. */
  name: string;
  document: Value | undefined;
  url?: Value;
}

/** Sends a document, for any GraphQL client. One that a function is given is read at that function's callers. */
export function sendOperation({ name, document, url }: Sending, context: PackContext): Value | undefined {
  if (!document) return undefined;
  let isSent = false;
  context.split(document, (query) => {
    const described = describe(query, name, context);
    if (!described) return undefined;
    isSent = true;
    const request = { method: context.literal("POST"), url: url ?? context.literal("/"), ...described };
    return context.request({ ...request, body: context.record([["query", query]]), response: { body: "itself" } });
  });
  return isSent ? context.unknown() : undefined;
}

function describe(
  query: Value,
  name: string,
  context: PackContext,
): Pick<Request, "semantics" | "metadata"> | undefined {
  // The graphql-documents reader has the operations of imported files.
  if (context.libraryPath(query)?.startsWith("file:")) return undefined;
  const { text, isWhole } = graphqlText(query, context);
  const [operation] = operationsOf(parseGraphql(text));
  if (!operation) {
    const operationType = /mutat/i.test(name) ? "mutation" : /subscri/i.test(name) ? "subscription" : "query";
    const isGiven = query.kind === "unknown" && !context.madeBy(query) && !context.libraryPath(query);
    return isGiven ? { semantics: { name: "graphql-operation", operationType } } : undefined;
  }
  const { semantics, document, unresolvedFragments } = operation;
  const fragmentSource = (isWhole && fragmentSources.get(context)) || "unknown";
  const fragments = unresolvedFragments.length > 0 && { unresolvedFragments, fragmentSource };
  return { semantics, metadata: { graphql: { document, ...fragments } } };
}
