import { z } from "zod";
import { stated, type Variant } from "./variant.js";

export const GraphqlResolverSchema = z.object({
  name: z.literal("graphql-resolver"),
  typeName: stated,
  fieldName: z.string(),
});

export const graphqlResolver: Variant<z.infer<typeof GraphqlResolverSchema>> = {
  key: ({ typeName, fieldName }) => (typeName ? `gql:${typeName}.${fieldName}` : null),
};

export const GraphqlOperationSchema = z.object({
  name: z.literal("graphql-operation"),
  operationType: z.enum(["query", "mutation", "subscription"]),
  operationName: z.string().optional(),
});

export const graphqlOperation: Variant<z.infer<typeof GraphqlOperationSchema>> = {
  key: () => null,
  label: ({ operationType, operationName }) => [operationType, operationName].filter(Boolean).join(" "),
};
