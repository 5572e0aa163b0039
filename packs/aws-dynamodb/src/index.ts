import { eachResource, type Operation, type Operations, serviceRows } from "@suss/aws-sdk";
import {
  definePack,
  fieldNames,
  fieldsOf,
  type PackContext,
  type PatternPack,
  recordAccess,
  type Value,
} from "@suss/extractor";
import { attributesIn } from "./expressions.js";

const read = onEachTable(readFrom);
const write = onEachTable(writeTo);

const ITEM_OPERATIONS: Operations = {
  get: read,
  put: write,
  update: write,
  delete: write,
  batchGet: batch,
  batchWrite: batch,
};
const TRANSACTIONS: Operations = { transactGet: transact, transactWrite: transact };
const SEARCHES: Operations = { query: read, scan: read };

const suffixed = (operations: Operations, suffix: string): Operations =>
  Object.fromEntries(Object.entries(operations).map(([name, operation]) => [name + suffix, operation]));

/** By their names in the SDK for JavaScript. */
export const operations: Operations = {
  ...suffixed(ITEM_OPERATIONS, "Item"),
  ...suffixed(TRANSACTIONS, "Items"),
  ...SEARCHES,
};

const pack: PatternPack = definePack({
  name: "aws-dynamodb",
  language: "typescript",
  sites: {
    pattern: /\b(?:(?:Batch|Transact)?(?:Get|Put|Update|Delete|Write)(?:Items?)?|Query|Scan)Command\(|\bTableName:/,
  },
  rows: [
    ...serviceRows({ module: "@aws-sdk/client-dynamodb", client: "DynamoDB", operations }),
    ...serviceRows({
      module: "@aws-sdk/lib-dynamodb",
      client: "DynamoDBDocument",
      legacy: "DynamoDB.DocumentClient",
      operations: { ...ITEM_OPERATIONS, ...TRANSACTIONS, ...SEARCHES },
    }),
    {
      type: "call",
      on: "{@aws-sdk/client-dynamodb,@aws-sdk/lib-dynamodb}.{paginateQuery,paginateScan}",
      run: ({ name, args }, context) => void read(args[1], context, name),
    },
    { type: "returns", on: "@aws-sdk/util-dynamodb.marshall", value: "0" },
  ],
});

export default pack;

function readFrom(input: Value | undefined, context: PackContext, operation: string, table: string | null): void {
  const index = context.field(input, "IndexName");
  if (index?.kind !== "choice") readIndex(input, context, operation, table, index);
  else
    context.split(
      index,
      (one) => void readIndex(input, context, operation, table, context.isNothing(one) ? undefined : one),
    );
}

function readIndex(
  input: Value | undefined,
  context: PackContext,
  operation: string,
  table: string | null,
  index: Value | undefined,
): void {
  const keys = fieldsOf(
    context,
    context.field(input, "Key") ?? context.field(input, "Keys") ?? context.field(input, "KeyConditions"),
  );
  const selector = [...fieldNames(keys), ...attributesIn(input, "KeyConditionExpression", context)];
  const projected = attributesIn(input, "ProjectionExpression", context);
  const fields = [
    ...new Set([...(projected.length > 0 ? projected : ["*"]), ...attributesIn(input, "FilterExpression", context)]),
  ];
  // With an index that is not known, the key that the query must fit is not known either.
  const isPlaced = index ? context.resourceName(index) !== null : !input || !context.isOpen(input);
  recordAccess(context, "aws.dynamodb", {
    container: table,
    accessPath: context.resourceName(index),
    interaction: { kind: "read", fields, ...(isPlaced && selector.length > 0 && { selector }), operation },
    sources: { selector: keys },
  });
}

function writeTo(input: Value | undefined, context: PackContext, operation: string, table: string | null): void {
  const [item, keys] = [
    fieldsOf(context, context.field(input, "Item")),
    fieldsOf(context, context.field(input, "Key")),
  ];
  const fields = [...fieldNames(item), ...attributesIn(input, "UpdateExpression", context)];
  recordAccess(context, "aws.dynamodb", {
    container: table,
    interaction: { kind: "write", fields, ...(keys.length > 0 && { selector: fieldNames(keys) }), operation },
    sources: { fields: item, selector: keys },
  });
}

function batch(input: Value | undefined, context: PackContext, operation: string): void {
  const tables = fieldsOf(context, context.field(input, "RequestItems"));
  // A key from the environment is why such a record counts as open.
  const hasVariable = tables.some(([name]) => name.startsWith("{"));
  for (const [name, requests] of tables.filter(([each]) => !hasVariable || each !== "*")) {
    const table = name === "*" ? null : name;
    if (operation.startsWith("batchGet")) readFrom(requests, context, operation, table);
    else for (const [, request] of fieldsOf(context, requests)) writeTo(request, context, operation, table);
  }
}

function transact(input: Value | undefined, context: PackContext, operation: string): void {
  for (const [action, request] of fieldsOf(context, context.field(input, "TransactItems"))) {
    (action === "Get" || action === "ConditionCheck" ? read : write)(request, context, operation);
  }
}

function onEachTable(access: typeof readFrom): Operation {
  return (input, context, operation) =>
    eachResource(context.field(input, "TableName"), context, (table) => access(input, context, operation, table));
}
