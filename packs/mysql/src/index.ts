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
import { sqlAccesses } from "@suss/sql";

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

function query({ args: [first] }: Call, context: PackContext): undefined {
  for (const parts of first ? textsOf(context, context.field(first, "sql") ?? first) : [])
    recordAccesses(context, "mysql", sqlAccesses(parts, "mysql"));
}

/** Calls back with a connection, after `leading`. */
function lend({ args: [work], receiver }: Call, leading: Value[], context: PackContext): Value | undefined {
  return work?.kind === "function" && receiver ? context.call(work, { args: [...leading, receiver] }) : undefined;
}
