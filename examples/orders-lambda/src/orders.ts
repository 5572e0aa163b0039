import type { APIGatewayProxyEvent } from "aws-lambda";
import { readLatest } from "./table.js";

export async function getOrder(event: APIGatewayProxyEvent) {
  const { Item: order } = await readLatest(event.pathParameters?.customer);
  if (!order) {
    return { statusCode: 404, body: JSON.stringify({ error: "no such order" }) };
  }
  const { cardNumber, ...shown } = order;
  return { statusCode: 200, body: JSON.stringify(shown) };
}
