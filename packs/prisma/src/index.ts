import {
  type Call,
  definePack,
  fieldsOf,
  linesOfCall,
  type PackContext,
  type PatternPack,
  recordAccess,
  recordAccesses,
  recordPossibleAccess,
  textsOf,
  type Value,
} from "@suss/extractor";
import { sqlAccesses } from "@suss/sql";
import { projectOf } from "./project.js";
import { OPERATIONS, Query } from "./query.js";
import { rowsShape } from "./results.js";

const MODULES = "{@prisma/client,@prisma/client/edge,@prisma/client/wasm,.prisma/client}";
const CLIENT = `${MODULES}.{PrismaClient,Prisma.TransactionClient}()`;
const OPERATION = `{${Object.keys(OPERATIONS).join(",")}}`;
/** A model that was destructured or picked by key, with an operation that other libraries hardly have. */
const ON_BARE_MODEL = /\b(\w+)(?:["']\])?\.(?:find(?:Many|Unique|First)|(?:create|update|delete)Many|upsert)\(/.source;
/** What a sign-in library queries when it is handed the client. */
const ADAPTER_MODELS = ["User", "Account", "Session", "VerificationToken", "Verification", "Authenticator"];

const pack: PatternPack = definePack({
  name: "prisma",
  language: "typescript",
  sites: {
    pattern: new RegExp(
      `\\.(\\w+)\\s*\\.(?:${Object.keys(OPERATIONS).join("|")})\\(|\\.\\$(?:query|execute)Raw|\\b([pP]rismaAdapter|PrismaSessionStore)\\(|${ON_BARE_MODEL}`,
    ),
    unread([, delegate, adapter, bare], context) {
      const { system, models } = projectOf(context);
      for (const name of adapter ? ADAPTER_MODELS : [delegate ?? bare])
        if (!name || models.has(name.toLowerCase())) recordPossibleAccess(context, system, modelOf(name));
    },
  },
  generated: (path, context) =>
    projectOf(context).outputs.some((folder) => `${path}/`.startsWith(`${folder}/`)) ? "@prisma/client" : undefined,
  rows: [
    { type: "call", on: `${MODULES}.PrismaClient`, run: noteOmitted },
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
    { type: "returns", on: `${MODULES}.Prisma.validator()`, value: "-1" },
    { type: "returns", on: `${MODULES}.Prisma.defineExtension`, value: "0" },
  ],
});

export default pack;

function noteOmitted({ args: [options] }: Call, context: PackContext): undefined {
  for (const [model, fields] of fieldsOf(context, context.field(options, "omit")))
    for (const [name, value] of fieldsOf(context, fields))
      if (context.truth(value)) projectOf(context).omitted.add(`${model.toLowerCase()}.${name}`);
}

function query(call: Call, context: PackContext, path: string): undefined {
  const { name, args } = call;
  const { system, computed } = projectOf(context);
  const container = modelOf(path.split(".").at(-2));
  const isLoose = picksModel(name, context);
  for (const access of new Query(context, name, computed).read(args[0]))
    recordAccess(context, system, { container, ...access, isLoose });
  if (container && OPERATIONS[name]?.rows)
    context.describe(call, () => rowsShape(container, args[0], name.includes("Many"), context));
}

/** In `prisma[entry.model].findMany(where)`, which of the fields go with which model is not always kept. */
function picksModel(operation: string, context: PackContext): boolean {
  const text = context.readText(context.file) ?? "";
  const call = `].${operation}(`;
  if (!text.includes(call)) return false;
  const [line = ""] = linesOfCall(context);
  return line.includes(call) && !/["']\]\./.test(line);
}

/** `findUnique(...).posts()` fetches a relation. */
function fluentRelation({ name }: Call, context: PackContext, path: string): undefined {
  if (["then", "catch", "finally"].includes(name)) return;
  const interaction = { kind: "read" as const, fields: ["*"], relationPath: [name] };
  recordAccess(context, projectOf(context).system, { container: modelOf(path.split(".").at(-3)), interaction });
}

const modelOf = (delegate = ""): string | null =>
  /^\w+$/.test(delegate) ? delegate.replace(/^./, (first) => first.toUpperCase()) : null;

function rawQuery({ name, args }: Call, context: PackContext): undefined {
  const { system } = projectOf(context);
  const statement = name.endsWith("Unsafe") && args[0] ? args[0] : statementOf(args, context);
  for (const parts of textsOf(context, statement)) recordAccesses(context, system, sqlAccesses(parts, system));
}

/** The text of a tagged template, with each `Prisma.sql` fragment written out. */
function statementOf([first, ...values]: readonly Value[], context: PackContext): Value {
  const strings = context.items(first);
  if (!strings) return first ? fragmentOf(first, context) : context.unknown();
  const fragments = values.map((value) => fragmentOf(value, context));
  return context.text(strings.flatMap((text, index) => [text, ...fragments.slice(index, index + 1)]));
}

function fragmentOf(value: Value, context: PackContext): Value {
  const parameter = context.literal("$1");
  const hole = context.unknown();
  return context.split(value, (one) => {
    const { args = [] } = context.madeBy(one) ?? {};
    if (context.is(one, `${MODULES}.Prisma.sql()`)) return statementOf(args, context);
    if (context.is(one, `${MODULES}.Prisma.raw()`)) return args[0] ?? hole;
    if (context.is(one, `${MODULES}.Prisma.empty`)) return context.literal("");
    return one.kind === "unknown" ? hole : parameter;
  });
}

function transaction({ args: [work], receiver }: Call, context: PackContext): Value | undefined {
  return work?.kind === "function" && receiver ? context.call(work, { args: [receiver] }) : undefined;
}

function extend({ args: [extension], receiver }: Call, context: PackContext): Value | undefined {
  if (extension?.kind === "function" && receiver) context.call(extension, { args: [receiver] });
  const models = fieldsOf(context, context.field(extension, "result"));
  for (const [name] of models.flatMap(([, fields]) => fieldsOf(context, fields))) projectOf(context).computed.add(name);
  return receiver;
}
