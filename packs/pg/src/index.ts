import {
  type Call,
  definePack,
  type PackContext,
  type PatternPack,
  recordAccess,
  recordPossibleAccess,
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
    { type: "call", on: "@vercel/postgres.{sql,sql.query,db.query}", run: query },
    { type: "call", on: "@neondatabase/serverless.neon()", run: query },
  ],
});

export default pack;

function query({ args: [first] }: Call, context: PackContext): undefined {
  if (!first) return;
  context.split(context.field(first, "text") ?? first, (text) => {
    for (const access of sqlAccesses(statementOf(text, context), "postgresql"))
      recordAccess(context, "postgresql", access);
    return undefined;
  });
}

/** A tagged template sends each of its values as a parameter. */
function statementOf(text: Value, context: PackContext): string | readonly (string | Value)[] {
  return (
    context
      .items(text)
      ?.map((piece) => context.string(piece))
      .join("$1") ?? context.parts(text)
  );
}
