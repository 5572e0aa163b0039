// https://nearform.com/open-source/urql/docs/api/
import { definePack, type Row } from "@suss/extractor";
import { sendOperation } from "@suss/pack-apollo-client";

const MODULES = ["urql", "@urql/core", "@urql/vue", "@urql/svelte", "@urql/next", "@urql/preact"];
const URQL = `{${MODULES}}`;

const sending = (on: string, document: string): Row => ({
  type: "call",
  on,
  run: (call, context) => sendOperation({ name: call.name, document: context.pick(call, document) }, context),
});

export default definePack({
  name: "urql",
  language: "typescript",
  client: true,
  modules: MODULES,
  rows: [
    { type: "returns", on: `${URQL}.{Client,createClient,useClient,getContextClient}`, kind: "client" },
    sending(`${URQL}.{useQuery,useSubscription,queryStore,mutationStore,subscriptionStore}`, "0.query"),
    sending(`${URQL}.useMutation`, "0"),
    sending("<client>.{query,mutation,subscription}", "0"),
  ],
});
