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
import { sqlAccesses, sqlRowShape } from "@suss/sql";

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

function query(call: Call, context: PackContext, path: string): undefined {
  const [first] = call.args;
  if (!first) return;
  // A tagged template sends each of its values as a parameter.
  const tagged = context
    .items(first)
    ?.map((piece) => context.string(piece))
    .join("$1");
  const statements = tagged ? [tagged] : textsOf(context, context.field(first, "text") ?? first);
  for (const statement of statements) recordAccesses(context, "postgresql", sqlAccesses(statement, "postgresql"));
  if (context.field(first, "rowMode") || context.majorVersion("pg-camelcase") !== undefined) return;
  context.describe(call, () => {
    const rows = { type: "array", items: sqlRowShape(statements, "postgresql") } as const;
    return path.includes(".neon()")
      ? rows
      : { type: "record", properties: { rows }, spreads: [{ sourceText: "QueryResult" }] };
  });
}

function connect({ args: [callback], receiver }: Call, context: PackContext): Value | undefined {
  if (callback?.kind !== "function" || !receiver) return undefined;
  return context.call(callback, { args: [context.unknown(), receiver, context.unknown()] });
}
