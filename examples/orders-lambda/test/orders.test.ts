import type { APIGatewayProxyEvent } from "aws-lambda";
import { describe, expect, it, vi } from "vitest";
import { getOrder } from "../src/orders.js";

vi.mock("../src/table.js", () => ({
  readLatest: async () => ({ Item: { customer: "ada", cardNumber: "4242" } }),
}));

describe("getOrder", () => {
  it("leaves the card number out", async () => {
    const event = { pathParameters: { customer: "ada" } } as unknown as APIGatewayProxyEvent;
    expect((await getOrder(event)).body).not.toContain("4242");
  });
});
