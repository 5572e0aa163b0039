// https://sidorares.github.io/node-mysql2/docs and https://github.com/planetscale/database-js
import {
  type Call,
  definePack,
  type PackContext,
  recordAccesses,
  recordPossibleAccess,
  textsOf,
  type Value,
} from "@suss/extractor";
import { sqlAccesses, sqlRowShape } from "@suss/sql";

const MODULES = "{mysql,mysql2,mysql2/promise,@planetscale/database}";
const CREATORS = "{createPool,createConnection,connect,Client,Pool,Connection,PoolConnection}";
const CLIENT = `${MODULES}.${CREATORS}(){,.promise()}{,.getConnection(),.connection()}`;

export default definePack({
  name: "mysql",
  language: "typescript",
  sites: {
    pattern:
      /\b(?:query|execute)(?:<[^(`]*>)?\(\s*(?:\{\s*sql:\s*)?["'`]\s*(?:select|insert|replace|update|delete|with)\s|\b(?:pool|conn|connection)\.(?:query|execute)[(<]/i,
    unread: (_, context) => recordPossibleAccess(context, "mysql", null),
  },
  rows: [
    { type: "call", on: `${CLIENT}.{query,execute}`, run: query },
    { type: "call", on: `${CLIENT}.getConnection`, run: (call, context) => lend(call, [context.unknown()], context) },
    { type: "call", on: `${CLIENT}.transaction`, run: (call, context) => lend(call, [], context) },
  ],
});

function query(call: Call, context: PackContext, path: string): undefined {
  const [first] = call.args;
  const statements = first ? textsOf(context, context.field(first, "sql") ?? first) : [];
  for (const parts of statements) recordAccesses(context, "mysql", sqlAccesses(parts, "mysql"));
  // Options can ask for lists in place of rows. The promise is of the rows and their columns.
  if (first?.kind === "object" || !path.includes("promise")) return;
  context.describe(call, () => {
    const items = sqlRowShape(statements, "mysql");
    return items.type === "unknown" ? items : { type: "array", items: { type: "array", items } };
  });
}

/** Calls back with a connection, after `leading`. */
function lend({ args: [work], receiver }: Call, leading: Value[], context: PackContext): Value | undefined {
  return work?.kind === "function" && receiver ? context.call(work, { args: [...leading, receiver] }) : undefined;
}
