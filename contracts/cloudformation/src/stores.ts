import type { BehavioralSummary, Metadata } from "@suss/behavioral-ir";
import type { DocumentNode } from "@suss/extractor";
import type { Declare, Resource, Stack } from "./stack.js";

type Contract = NonNullable<Metadata["storageContract"]>;

export function storeSummaries(stack: Stack, declare: Declare): BehavioralSummary[] {
  const store = (
    resource: Resource,
    system: string,
    nameKey: string,
    contract: Contract,
    accessPath: string | null = null,
  ): BehavioralSummary => {
    const physicalTable = resource.properties.get(nameKey).text;
    return declare(resource, {
      kind: "library",
      name: accessPath ? `${resource.id}#${accessPath}` : resource.id,
      transport: "aws-sdk",
      semantics: { name: "storage", storageSystem: system, scope: "default", container: resource.id, accessPath },
      metadata: { storageContract: { ...contract, ...(physicalTable && { physicalTable }) } },
    });
  };
  const tables = stack.ofType("AWS::DynamoDB::Table", "AWS::DynamoDB::GlobalTable", "AWS::Serverless::SimpleTable");
  return [
    ...tables.flatMap((table) => {
      const { properties, type } = table;
      const keys = type.endsWith("SimpleTable")
        ? [properties.get("PrimaryKey", "Name").text ?? "id"]
        : keysOf(properties);
      const indexes = ["GlobalSecondaryIndexes", "LocalSecondaryIndexes"].flatMap((kind) =>
        properties
          .get(kind)
          .items()
          .flatMap((index) => {
            // A local index fetches from the table what it does not project.
            const contract = kind.startsWith("Global") ? projection(index, keys) : keyed(keysOf(index));
            return index
              .get("IndexName")
              .texts()
              .map((name) => store(table, "aws.dynamodb", "TableName", contract, name));
          }),
      );
      return [store(table, "aws.dynamodb", "TableName", keyed(keys)), ...indexes];
    }),
    ...stack.ofType("AWS::S3::Bucket").map((bucket) => store(bucket, "s3", "BucketName", { fieldSet: "none" })),
  ];
}

function keysOf(owner: DocumentNode): string[] {
  return owner
    .get("KeySchema")
    .items()
    .map((key) => key.get("AttributeName").text ?? "{}");
}

const allKnown = (names: string[]): boolean => names.length > 0 && !names.some((name) => name.includes("{"));

function keyed(keys: string[]): Contract {
  if (!allKnown(keys)) return { fieldSet: "partial" };
  return {
    fieldSet: "partial",
    fields: keys.map((name) => ({ name, primary: true })),
    identifies: { kind: "keyFields", fields: keys },
  };
}

function projection(index: DocumentNode, tableKeys: string[]): Contract {
  const keys = keysOf(index);
  const projected = [...new Set([...keys, ...tableKeys, ...index.get("Projection", "NonKeyAttributes").texts()])];
  const isClosed =
    /^(KEYS_ONLY|INCLUDE)$/.test(index.get("Projection", "ProjectionType").text ?? "") && allKnown(projected);
  return { ...keyed(keys), ...(isClosed && { fieldSet: "exhaustive", fields: projected.map((name) => ({ name })) }) };
}
