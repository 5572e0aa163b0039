import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { DynamoDBDocumentClient, GetCommand } from "@aws-sdk/lib-dynamodb";

const documents = DynamoDBDocumentClient.from(new DynamoDBClient({}));

export function readLatest(customer: string | undefined) {
  return documents.send(new GetCommand({ TableName: process.env.ORDERS_TABLE, Key: { customer } }));
}
