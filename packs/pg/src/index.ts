import {
  type Call,
  definePack,
  type PackContext,
  type PatternPack,
  recordAccesses,
  recordPossibleAccess,
  textsOf,
  type Value,
} from "@suss/extractor";
import { sqlAccesses } from "@suss/sql";

const MODULES = ["pg", "@neondatabase/serverless", "@vercel/postgres"];
const CLIENT = `{${MODULES.join(",")}}.{Pool,Client,PoolClient,ClientBase,createPool,createClient,neon}()`;

const pack: PatternPack = definePack({
  name: "pg",
  language: "typescript",
  sites: {
    pattern:
      /\b(?:query|sql)(?:<[^(`]*>)?(?:\(\s*(?:\{\s*text:\s*)?["'`]|`)\s*(?:select|insert|update|delete|with)\s|\b(?:pool|client|db)\.query[(<]/i,
    unread: (_, context) => recordPossibleAccess(context, "postgresql", null),
  },
  rows: [
    { type: "call", on: `${CLIENT}.{query,sql}`, run: query },
    { type: "call", on: `${CLIENT}.connect().{query,sql}`, run: query },
    { type: "call", on: `${CLIENT}.connect`, run: connect },
    { type: "call", on: "@vercel/postgres.{sql,sql.query,db.query}", run: query },
    { type: "call", on: "@neondatabase/serverless.neon()", run: query },
  ],
});

export default pack;

function query({ args: [first] }: Call, context: PackContext): undefined {
  if (!first) return;
  // A tagged template sends each of its values as a parameter.
  const tagged = context
    .items(first)
    ?.map((piece) => context.string(piece))
    .join("$1");
  for (const statement of tagged ? [tagged] : textsOf(context, context.field(first, "text") ?? first)) {
    recordAccesses(context, "postgresql", sqlAccesses(statement, "postgresql"));
  }
}

function connect({ args: [callback], receiver }: Call, context: PackContext): Value | undefined {
  if (callback?.kind !== "function" || !receiver) return undefined;
  return context.call(callback, { args: [context.unknown(), receiver, context.unknown()] });
}
