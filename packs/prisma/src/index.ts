import {
  type Call,
  definePack,
  fieldsOf,
  type PackContext,
  type PatternPack,
  recordAccess,
  recordPossibleAccess,
  type Value,
} from "@suss/extractor";
import { sqlAccesses } from "@suss/sql";
import { projectOf } from "./project.js";
import { OPERATIONS, Query } from "./query.js";

const MODULES = "{@prisma/client,@prisma/client/edge,@prisma/client/wasm,.prisma/client}";
const CLIENT = `${MODULES}.{PrismaClient,Prisma.TransactionClient}()`;
const OPERATION = `{${Object.keys(OPERATIONS).join(",")}}`;

const pack: PatternPack = definePack({
  name: "prisma",
  language: "typescript",
  sites: {
    pattern: new RegExp(`\\.(\\w+)\\s*\\.(?:${Object.keys(OPERATIONS).join("|")})\\(|\\.\\$(?:query|execute)Raw`),
    unread([, delegate], context) {
      const { system, models } = projectOf(context);
      if (!delegate || models.has(delegate.toLowerCase())) recordPossibleAccess(context, system, modelOf(delegate));
    },
  },
  generated: (path, context) =>
    projectOf(context).outputs.some((folder) => `${path}/`.startsWith(`${folder}/`)) ? "@prisma/client" : undefined,
  rows: [
    // Any other member is a model, also on a class of the project that extends the client.
    {
      type: "read",
      on: `${CLIENT}.*`,
      run: (_, name, context) =>
        name.startsWith("$") ? undefined : context.library(`@prisma/client.PrismaClient().${name}`),
    },
    { type: "call", on: `${CLIENT}.*.${OPERATION}`, run: query },
    {
      type: "call",
      on: `${CLIENT}.*.{findUnique,findUniqueOrThrow,findFirst,findFirstOrThrow}().*`,
      run: fluentRelation,
    },
    {
      type: "call",
      on: `${CLIENT}.{$queryRaw,$executeRaw,$queryRawUnsafe,$executeRawUnsafe,$queryRawTyped}`,
      run: rawQuery,
    },
    { type: "call", on: `${CLIENT}.$transaction`, run: transaction },
    { type: "call", on: `${CLIENT}.$extends`, run: extend },
  ],
});

export default pack;

function query({ name, args }: Call, context: PackContext, path: string): undefined {
  const { system, computed } = projectOf(context);
  const container = modelOf(path.split(".").at(-2));
  for (const access of new Query(context, name, computed).read(args[0]))
    recordAccess(context, system, { container, ...access });
}

/** `findUnique(...).posts()` fetches a relation. */
function fluentRelation({ name }: Call, context: PackContext, path: string): undefined {
  if (["then", "catch", "finally"].includes(name)) return;
  const interaction = { kind: "read" as const, fields: ["*"], relationPath: [name] };
  recordAccess(context, projectOf(context).system, { container: modelOf(path.split(".").at(-3)), interaction });
}

const modelOf = (delegate = ""): string | null =>
  /^\w+$/.test(delegate) ? delegate.replace(/^./, (first) => first.toUpperCase()) : null;

function rawQuery(call: Call, context: PackContext): undefined {
  const { system } = projectOf(context);
  const parts = call.name.endsWith("Unsafe") && call.args[0] ? context.parts(call.args[0]) : statementOf(call, context);
  for (const access of sqlAccesses(parts, system)) recordAccess(context, system, access);
}

/** The parts of a tagged template, with each `Prisma.sql` fragment written out. */
function statementOf({ args: [first, ...values] }: Call, context: PackContext): (string | Value)[] {
  const fragment = (value: Value): (string | Value)[] => {
    const call = context.madeBy(value);
    if (call && context.is(value, `${MODULES}.Prisma.sql()`)) return statementOf(call, context);
    if (call?.args[0] && context.is(value, `${MODULES}.Prisma.raw()`)) return [...context.parts(call.args[0])];
    return context.is(value, `${MODULES}.Prisma.empty`) ? [] : [value];
  };
  const strings = context.items(first);
  if (!strings) return first ? fragment(first) : [];
  return strings.flatMap((text, index) => [
    context.string(text) ?? text,
    ...values.slice(index, index + 1).flatMap(fragment),
  ]);
}

function transaction({ args: [work], receiver }: Call, context: PackContext): Value | undefined {
  return work?.kind === "function" && receiver ? context.call(work, { args: [receiver] }) : undefined;
}

function extend({ args: [extension], receiver }: Call, context: PackContext): Value | undefined {
  const models = fieldsOf(context, context.field(extension, "result"));
  for (const [name] of models.flatMap(([, fields]) => fieldsOf(context, fields))) projectOf(context).computed.add(name);
  return receiver;
}
