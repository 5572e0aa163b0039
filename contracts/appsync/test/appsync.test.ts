import { expect, test } from "vitest";
import { metadataOf, outline, readContract } from "../../../test/support/read-contract.js";
import reader from "../src/index.js";

test("resolvers are matched with an inline schema and their data source", async () => {
  const { summaries } = await readContract(reader, {
    "template.yaml": `Resources:
  Schema: { Type: AWS::AppSync::GraphQLSchema, Properties: { Definition: "type Query { me: ID! }" } }
  Fn: { Type: AWS::Lambda::Function }
  Source: { Type: AWS::AppSync::DataSource, Properties: { Name: s, LambdaConfig: { LambdaFunctionArn: !GetAtt Fn.Arn } } }
  Me: { Type: AWS::AppSync::Resolver, Properties: { TypeName: Query, FieldName: me, DataSourceName: !GetAtt Source.Name } }
  You: { Type: AWS::AppSync::Resolver, Properties: { TypeName: Query, FieldName: you, DataSourceName: s } }`,
  });
  expect(outline(summaries).slice(1)).toEqual(["resolver gql:Query.me", "resolver gql:Query.you"]);
  expect(metadataOf(summaries, "schema").graphql?.schemaSdl).toContain("type Query");
  expect(summaries.slice(1).map(({ metadata }) => metadata?.appsync)).toEqual([
    { dataSource: "Source", lambda: "Fn", schemaMatched: true },
    { dataSource: "Source", lambda: "Fn", schemaMatched: false },
  ]);
});

test("a SAM API reads its schema from a local file, and says when it cannot", async () => {
  const template = (uri: string): string => `Resources:
  Api:
    Type: AWS::Serverless::GraphQLApi
    Properties:
      SchemaUri: ${uri}
      Functions: { load: { DataSource: Table } }
      Resolvers: { Query: { me: { Pipeline: [load] } } }`;
  const local = await readContract(reader, {
    "template.yaml": template("s.graphql"),
    "s.graphql": "type Query { me: ID }",
  });
  expect(local.summaries[1]?.metadata?.appsync).toMatchObject({
    dataSource: "Table",
    pipeline: ["load"],
    schemaMatched: true,
  });
  const remote = await readContract(reader, { "template.yaml": template("s3://bucket/s.graphql") });
  expect(remote.warnings).toEqual([expect.stringContaining("skipped the schema of Api")]);
});
